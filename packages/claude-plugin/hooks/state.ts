/** What the engine keeps in the state folder, as far as the mod reads it. */
import type { EngineInterface } from 'claude-code';
import { fieldsOf } from '../../hosts/src/records/values';

type Fields = ReturnType<typeof fieldsOf>;

export async function stateFolder($: EngineInterface): Promise<string> {
  const isWindows = (await $.env.get('OS')) === 'Windows_NT';
  const home = isWindows ? await $.env.get('USERPROFILE') : await $.env.get('HOME');
  return `${(await $.env.get('CLAUDE_CONFIG_DIR')) || `${home}/.claude`}/statusline`;
}

/** `null` for a file that is missing or being written. The engine's caches hold their JSON twice, a line each. */
export async function readJson($: EngineInterface, path: string, isCache: boolean): Promise<Fields | null> {
  try {
    const text = await $.fs.read(path);
    const [json = '', copy] = isCache ? text.split('\n') : [text, text];
    return json === copy ? fieldsOf(JSON.parse(json)) : null;
  } catch {
    return null;
  }
}

/** The phrases of the user's config, by name. */
export async function savedWords($: EngineInterface): Promise<Fields | null> {
  return readJson($, `${await stateFolder($)}/words/statusline-kit`, true);
}

/** What runs the installed status line. `null` without set-up. */
export async function installedCommand($: EngineInterface): Promise<string[] | null> {
  const state = await stateFolder($);
  const { node, build } = (await readJson($, `${state}/install.json`, false)) ?? {};
  if (typeof node !== 'string' || typeof build !== 'string') return null;
  return [(await $.fs.exists(node)) ? node : 'node', `${state}/app/${build}/dist/statusline.cjs`];
}

/** The record that an engine keeps of the window with this process. */
export async function windowRecord($: EngineInterface, pid: string): Promise<Fields | null> {
  const folder = `${await stateFolder($)}/windows`;
  const [entries, id] = await Promise.all([$.fs.list(folder).catch(() => []), $.session.id()]);
  // Machines that share a profile can have the same process ids.
  for (const { name } of entries.filter((entry) => entry.name.startsWith(`pid-${pid}-`))) {
    const record = await readJson($, `${folder}/${name}`, true);
    if (fieldsOf(record?.summary).id === id) return record;
  }
  return null;
}
