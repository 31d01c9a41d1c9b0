import type { Fields } from '@statusline-kit/core';
import type { Installing, Setup } from '../host';
import { configFile, PROVIDER, TERMINAL_VARIABLES } from './names';
import { check, TESTED_VERSION } from './settings/check';
import { PATHS, parseValue, syntax } from './settings/syntax';
import { entriesAt, inlineTable, sourceAt } from './settings/toml';
import { sampleSnapshot } from './snapshot';

/** Codex gives a server little more than `HOME` and `PATH`, unless it is asked to. */
const PASSED_ON = [
  'CODEX_HOME',
  'CLAUDE_CONFIG_DIR',
  'STATUSLINE_ENGINE',
  'XDG_RUNTIME_DIR',
  ...TERMINAL_VARIABLES,
];

/** JSON's strings are TOML's too. */
const listOf = (words: readonly string[]): string =>
  `[${words.map((word) => JSON.stringify(word)).join(', ')}]`;

/** What the user has added to our server stays, such as the variables that their own segments read. */
function serverOf({ text, isUpgrade, server: [program, ...args] }: Installing): string {
  const entries = entriesAt(isUpgrade ? text : '', PATHS.server);
  entries.delete('enabled');
  entries.set('command', JSON.stringify(program)).set('args', listOf(args));
  if (!entries.has('env_vars')) entries.set('env_vars', listOf(PASSED_ON));
  return inlineTable(entries);
}

function statusLine(installing: Installing): Fields {
  const provider = inlineTable(Object.entries(PROVIDER).map(([key, name]) => [key, JSON.stringify(name)]));
  return { feature: 'true', provider, server: serverOf(installing) };
}

export const setup: Setup = {
  settingsFile: configFile,
  syntax,
  statusLine,
  afterInstall: [
    'Codex shows it from its next start.',
    `Its status line is experimental, and any version may change it. Ours was tried in Codex ${TESTED_VERSION}.`,
  ],
  check,
  addedEnv: (text) => parseValue(sourceAt(text, [...PATHS.server, 'env'])),
  sampleInput: sampleSnapshot,
};
