import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openFiles, writeAtomically } from '@statusline-kit/core/state';
import { launcherScript } from '../launcher/script';
import { appDir, binOf } from './app';
import type { Entries } from './shell';

const SIGNATURE = 'Written by statusline-kit. Each install replaces this file.';

export function isEntry(file: string): boolean {
  return openFiles().read(file)?.includes(SIGNATURE) ?? false;
}

/** Other status lines also live in `~/.claude/statusline/` under these names, and their files are left alone. */
function freeName(state: string, extension: string): string {
  const usual = join(state, `statusline.${extension}`);
  const other = join(state, `statusline-kit.${extension}`);
  return isEntry(other) || (existsSync(usual) && !isEntry(usual)) ? other : usual;
}

/** The paths that stay the same from one installed build to the next. */
export function entriesOf(state: string): Entries {
  return { launcher: freeName(state, 'sh'), script: freeName(state, 'cjs') };
}

/** Points the entries at a build. Each is replaced by a rename, so a run sees the old build or the new one. */
export function switchEntries(state: string, build: string, node: string): void {
  const { launcher, script } = entriesOf(state);
  const required = JSON.stringify(`./app/${build}/dist/statusline.cjs`);
  writeAtomically(script, `// ${SIGNATURE}\nrequire(${required});\n`);
  if (process.platform === 'win32') return;
  const text = launcherScript({ node, entry: binOf(appDir(state, build)), state });
  writeAtomically(launcher, `${text}\n# ${SIGNATURE}\n`);
}
