import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { type Env, homeDir, openFiles, stateDir } from '@statusline-kit/core/state';
import { binOf, runningPackage } from './app';
import { entriesOf, isEntry } from './entries';
import { typedPath, wordsOf } from './shell';

/** Finds a program as the user's own shell would: without the folders that npx and npm scripts add for one run. */
export function findOnPath(name: string, env: Env): string | null {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return (
    (env.PATH ?? '')
      .split(delimiter)
      .filter((folder) => isAbsolute(folder) && basename(folder) !== '.bin')
      .flatMap((folder) => names.map((file) => join(folder, file)))
      .find((file) => existsSync(file)) ?? null
  );
}

/** Whether a file is the bin of some copy of statusline-kit, a link to it, or npm's Windows shim for it. */
function isBin(file: string | null): boolean {
  if (file === null || !existsSync(file)) return false;
  const files = openFiles();
  if (file.endsWith('.cmd')) return files.read(file)?.includes('statusline-kit') ?? false;
  const real = realpathSync(file);
  const root = dirname(dirname(real));
  const manifest = files.json(join(root, 'package.json'));
  return real === binOf(root) && isFields(manifest) && manifest.name === 'statusline-kit';
}

/** What the user types to run this command, for messages. From a clone, a plugin or npx it is not `statusline`. */
export function invocation(env: Env): string {
  if (isBin(findOnPath('statusline', env))) return 'statusline';
  const { script } = entriesOf(stateDir(env));
  return nodeCommand(isEntry(script) ? script : binOf(runningPackage()), env);
}

/** The same for this very copy, for messages about installing it. */
export function runningInvocation(env: Env): string {
  const bin = binOf(runningPackage());
  const onPath = findOnPath('statusline', env);
  return onPath && realpathSync(onPath) === bin ? 'statusline' : nodeCommand(bin, env);
}

function nodeCommand(script: string, env: Env): string {
  return `node ${typedPath(script, homeDir(env), process.platform)}`;
}

/** Whether a saved command runs statusline-kit: as `install` saves it in any profile, or as typed by hand. */
export function isOurCommand(command: string | null, env: Env): boolean {
  return wordsOf(command ?? '', homeDir(env)).some((word) => {
    if (word === 'statusline') return isBin(findOnPath(word, env));
    if (!isAbsolute(word)) return /^statusline-kit(@|$)/.test(word);
    if (existsSync(word)) return isEntry(word) || isBin(word);
    return /\/statusline\/statusline(-kit)?\.(sh|cjs)$/.test(word);
  });
}

/** Whether a command names a script that runs statusline-kit in its turn. Keeping that would never end. */
export function wrapsOurCommand(command: string, env: Env): boolean {
  const files = openFiles();
  return wordsOf(command, homeDir(env))
    .filter((word) => isAbsolute(word) && (files.stat(word)?.size ?? 0) < 64 * 1024)
    .flatMap((script) => files.read(script)?.split('\n') ?? [])
    .some((line) => !/^\s*(#|\/\/)/.test(line) && isOurCommand(line, env));
}
