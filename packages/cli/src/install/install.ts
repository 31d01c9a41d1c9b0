import { isDeepStrictEqual } from 'node:util';
import { type Env, isWritable, makeFolder } from '@statusline-kit/core/internal';
import { recordFile } from '@statusline-kit/engine';
import {
  flagsOf,
  type KnownHost,
  parseSettings,
  readSettings,
  saveStatusLine,
  stateDir,
} from '@statusline-kit/hosts';
import { copyApp, pruneApps } from './app';
import { backUp, backUpSettings } from './backups';
import { entriesOf, switchEntries } from './entries';
import { isOurCommand, runsOurCommand } from './ours';
import { readRecordToChange, replacedStatusLine } from './previous';
import { readRecords, writeRecord } from './record';
import { savedCommand, savedProgram } from './shell';

export interface Installed {
  host: KnownHost;
  build: string;
  /** The build that was in use before. */
  replaced: string | null;
  settingsChanged: boolean;
  backup: string | null;
  /** Where a damaged install record was put. */
  damagedRecord: string | null;
  /** The command of the status line that `uninstall` will bring back. */
  previousCommand: string | null;
  isKept: boolean;
  /** The record was lost, and with it whether the previous status line was kept. */
  isKeepForgotten: boolean;
}

/**
 * Installs the package at `packageRoot`. All that can refuse comes before the first write, and the settings
 * change last, so that they never name a command that is not there yet.
 *
 * @param keep Whether to draw the previous status line as a row; `null` leaves that as it is.
 */
export function install(packageRoot: string, host: KnownHost, env: Env, keep: boolean | null): Installed {
  const state = stateDir(env);
  const { setup } = host;
  const { syntax } = setup;
  const settings = readSettings(setup.settingsFile(env), syntax);
  const recordPath = recordFile(host, env);
  const reading = readRecordToChange(recordPath);
  const records = readRecords(state);
  if (keep && host.serve)
    throw new Error(`${host.title} runs no command that could be kept. Install without --keep.`);

  const isUpgrade = isOurCommand(syntax.commandOf(settings.statusLine), env);
  const previous = isUpgrade ? replacedStatusLine(reading, host, env) : settings.statusLine;
  const previousCommand = syntax.commandOf(previous);
  const kept = (keep ?? (isUpgrade && Boolean(reading.record?.kept))) ? previousCommand : null;
  if (kept !== null && runsOurCommand(kept, env)) {
    throw new Error(`Cannot keep "${kept}", which runs statusline-kit itself. Install with --no-keep.`);
  }

  const current = parseSettings(settings.statusLine);
  const entries = entriesOf(state);
  const statusLine = setup.statusLine({
    env,
    text: settings.text,
    current,
    isUpgrade,
    commandIn: (shell) => [savedCommand(entries, shell), ...flagsOf(host)].join(' '),
    server: [...savedProgram(entries), ...flagsOf(host), '--serve'],
  });
  const settingsChanged = !isDeepStrictEqual(current, statusLine);
  if (settingsChanged && !isWritable(settings.file)) {
    throw new Error(
      `${settings.file} is read-only, so nothing was changed. Make it writable, or add this to it ` +
        `yourself, then run this command again:\n  ${syntax.byHand(statusLine)}`,
    );
  }

  makeFolder(state);
  const backup = settingsChanged ? backUpSettings(host, env) : null;
  const damagedRecord = reading.state === 'damaged' ? backUp(recordPath, state) : null;
  const build = copyApp(packageRoot, state);
  switchEntries(env, build, process.execPath);
  const copy = { build, node: process.execPath };
  for (const other of records)
    if (other.file !== recordPath) writeRecord(other.file, { ...other.record, ...copy });
  writeRecord(recordPath, { ...copy, previous, kept });
  if (settingsChanged) saveStatusLine(settings.file, syntax, syntax.format(settings.text, statusLine));

  const replaced = records[0]?.record.build ?? null;
  pruneApps(state, { current: build, replaced });
  const isKept = kept !== null;
  const isKeepForgotten = isUpgrade && keep === null && reading.record === null && previousCommand !== null;
  return {
    host,
    build,
    replaced,
    settingsChanged,
    backup,
    damagedRecord,
    previousCommand,
    isKept,
    isKeepForgotten,
  };
}
