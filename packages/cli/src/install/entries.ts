import { chmodSync, existsSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { type Env, openFiles, writeAtomically } from '@statusline-kit/core/internal';
import { PROFILE_VARIABLE, stateDir } from '@statusline-kit/hosts';
import { appDir, binOf } from './app';
import { launcherScript } from './launcher';
import type { Entries } from './shell';

const SIGNATURE = 'Written by statusline-kit. Each install replaces this file.';

/** How each kind of entry begins, in every release. */
const OPENINGS: Readonly<Record<string, string>> = {
  '.sh': "#!/bin/sh\n# statusline-kit's quick client, written by `statusline install`.",
  '.cjs': `#!/usr/bin/env node\n// ${SIGNATURE}`,
  '.cmd': `@rem ${SIGNATURE}`,
};

/**
 * Whether a file, or the one that it links to, is an entry, or what a crash or a full disk has left of one: its
 * beginning, zeros, or nothing. A user's edited copy has another name.
 */
export function isEntry(file: string): boolean {
  const text = openFiles().read(file);
  const name = text === null ? '' : basename(realpathSync(file));
  const opening = OPENINGS[extname(name)];
  if (text === null || !opening || !/^statusline(-kit\d*)?\.\w+$/.test(name)) return false;
  const [intact = ''] = text.split('\0', 1);
  return text.includes(SIGNATURE) || intact.startsWith(opening) || opening.startsWith(intact);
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
  const isUsualProfile = state === stateDir({ ...env, [PROFILE_VARIABLE]: undefined });
  return [
    OPENINGS['.cjs'],
    ...(isUsualProfile ? [] : [`process.env.${PROFILE_VARIABLE} ||= ${JSON.stringify(dirname(state))};`]),
    // Windows runs this with whichever Node is on PATH, and a failure would blank the line.
    'function giveUp(cause) { console.log(cause); process.exit(/^(--host \\w+)?$/.test(process.argv.slice(2).join(" ")) ? 0 : 1); }',
    "if (parseInt(process.versions.node) < 20) giveUp('statusline needs Node 20 or later, and this is ' + process.version);",
    `try { require(${JSON.stringify(`./app/${build}/dist/statusline.cjs`)}); }`,
    "catch (error) { giveUp('statusline is gone or damaged: install it again'); }\n",
  ].join('\n');
}

/** Without that variable, `cmd.exe` would run a `node` that the repository holds. */
function batchFile(script: string): string {
  const lines = [
    OPENINGS['.cmd'],
    '@set NoDefaultCurrentDirectoryInExePath=1',
    `@node "%~dp0${basename(script)}" %*`,
  ];
  return `${lines.join('\r\n')}\r\n`;
}

/** The paths that stay the same from one installed build to the next. */
export function entriesOf(state: string): Entries {
  return { launcher: freeName(state, 'sh'), batch: freeName(state, 'cmd'), script: freeName(state, 'cjs') };
}

/** Points the entries at a build. Each is replaced by a rename, so a run sees the old build or the new one. */
export function switchEntries(env: Env, build: string, node: string): void {
  const state = stateDir(env);
  const { launcher, batch, script } = entriesOf(state);
  writeAtomically(script, entryScript(build, state, env));
  chmodSync(script, 0o700);
  if (process.platform === 'win32') {
    writeAtomically(batch, batchFile(script));
    return;
  }
  const text = launcherScript(dirname(binOf(appDir(state, build))), node);
  writeAtomically(launcher, `${text}\n# ${SIGNATURE}\n`);
}
