import { chmodSync, existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Env, openFiles, stateDir, writeAtomically } from '@statusline-kit/core/state';
import { appDir, binOf } from './app';
import { launcherScript } from './launcher';
import type { Entries } from './shell';

const SIGNATURE = 'Written by statusline-kit. Each install replaces this file.';

/** Whether a file, or the one that it links to, is an entry. A user's edited copy has another name. */
export function isEntry(file: string): boolean {
  const isSigned = openFiles().read(file)?.includes(SIGNATURE) ?? false;
  return isSigned && /^statusline(-kit\d*)?\.(sh|cjs)$/.test(basename(realpathSync(file)));
}

/** Other status lines also live in `~/.claude/statusline/` under these names, and their files are left alone. */
function freeName(state: string, extension: string): string {
  const named = (ending: string | number): string => join(state, `statusline${ending}.${extension}`);
  const taken = openFiles().list(state).length;
  const names = ['', '-kit', ...Array.from({ length: taken }, (_, index) => `-kit${index + 2}`)].map(named);
  return names.findLast(isEntry) ?? names.find((name) => !existsSync(name)) ?? named('');
}

/** The script that hints and the link name. Typed in any shell, it works on the profile that it belongs to. */
function entryScript(build: string, state: string, env: Env): string {
  const isUsualProfile = state === stateDir({ ...env, CLAUDE_CONFIG_DIR: undefined });
  return [
    '#!/usr/bin/env node',
    `// ${SIGNATURE}`,
    ...(isUsualProfile ? [] : [`process.env.CLAUDE_CONFIG_DIR ||= ${JSON.stringify(dirname(state))};`]),
    // Windows runs this with whichever Node is on PATH, and a failure would blank the line.
    'function giveUp(cause) { console.log(cause); process.exit(process.argv.length > 2 ? 1 : 0); }',
    "if (parseInt(process.versions.node) < 20) giveUp('statusline needs Node 20 or later, and this is ' + process.version);",
    `try { require(${JSON.stringify(`./app/${build}/dist/statusline.cjs`)}); }`,
    "catch (error) { giveUp('statusline is gone or damaged: install it again'); }\n",
  ].join('\n');
}

/** The paths that stay the same from one installed build to the next. */
export function entriesOf(state: string): Entries {
  return { launcher: freeName(state, 'sh'), script: freeName(state, 'cjs') };
}

/** Points the entries at a build. Each is replaced by a rename, so a run sees the old build or the new one. */
export function switchEntries(env: Env, build: string, node: string): void {
  const state = stateDir(env);
  const { launcher, script } = entriesOf(state);
  writeAtomically(script, entryScript(build, state, env));
  chmodSync(script, 0o700);
  if (process.platform === 'win32') return;
  const text = launcherScript(dirname(binOf(appDir(state, build))), node);
  writeAtomically(launcher, `${text}\n# ${SIGNATURE}\n`);
}
