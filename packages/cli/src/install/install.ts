import { isDeepStrictEqual } from 'node:util';
import { isFields } from '@statusline-kit/core';
import { type Env, isWritable, makeFolder } from '@statusline-kit/core/internal';
import { recordFile } from '@statusline-kit/engine';
import {
  commandOf,
  formatLike,
  type HostShell,
  hostShell,
  INTERVALS_S,
  readSettings,
  saveStatusLine,
  stateDir,
  userSettingsFile,
} from '@statusline-kit/hosts';
import { copyApp, pruneApps } from './app';
import { backUp } from './backups';
import { entriesOf, switchEntries } from './entries';
import { isOurCommand, runsOurCommand } from './ours';
import { readRecordToChange, replacedStatusLine } from './previous';
import { writeRecord } from './record';
import { savedCommand } from './shell';

export interface Installed {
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

/** The user's own choice, unless Claude Code ignores it. One second is no choice where it is unsafe. */
function intervalOf(statusLine: unknown, shell: HostShell): number {
  const seconds = isFields(statusLine) ? statusLine.refreshInterval : null;
  return typeof seconds === 'number' && seconds > 1 ? seconds : INTERVALS_S[shell];
}

/**
 * Installs the package at `packageRoot`. All that can refuse comes before the first write, and the settings
 * change last, so that they never name a command that is not there yet.
 *
 * @param keep Whether to draw the previous status line as a row; `null` leaves that as it is.
 */
export function install(packageRoot: string, env: Env, keep: boolean | null): Installed {
  const state = stateDir(env);
  const settings = readSettings(userSettingsFile(env));
  const reading = readRecordToChange(state);

  const isUpgrade = isOurCommand(commandOf(settings.statusLine), env);
  const previous = isUpgrade ? replacedStatusLine(reading, env) : settings.statusLine;
  const previousCommand = commandOf(previous);
  const kept = (keep ?? (isUpgrade && Boolean(reading.record?.kept))) ? previousCommand : null;
  if (kept !== null && runsOurCommand(kept, env)) {
    throw new Error(`Cannot keep "${kept}", which runs statusline-kit itself. Install with --no-keep.`);
  }

  const shell = hostShell(env, JSON.parse(settings.text.trim()).env);
  const current: unknown = JSON.parse(settings.statusLine ?? 'null');
  const statusLine = {
    ...(isFields(current) && current),
    type: 'command',
    command: savedCommand(entriesOf(state), shell),
    refreshInterval: intervalOf(isUpgrade ? current : null, shell),
  };
  const settingsChanged = !isDeepStrictEqual(current, statusLine);
  if (settingsChanged && !isWritable(settings.file)) {
    throw new Error(
      `${settings.file} is read-only, so nothing was changed. Make it writable, or add this to it ` +
        `yourself, then run this command again:\n  "statusLine": ${JSON.stringify(statusLine)}`,
    );
  }

  makeFolder(state);
  const backup = settingsChanged ? backUp(settings.file, state) : null;
  const damagedRecord = reading.state === 'damaged' ? backUp(recordFile(state), state) : null;
  const build = copyApp(packageRoot, state);
  switchEntries(env, build, process.execPath);
  writeRecord(state, { build, node: process.execPath, previous, kept });
  if (settingsChanged) saveStatusLine(settings.file, formatLike(settings.text, statusLine));

  const replaced = reading.record?.build ?? null;
  pruneApps(state, { current: build, replaced });
  const isKept = kept !== null;
  const isKeepForgotten = isUpgrade && keep === null && reading.record === null && previousCommand !== null;
  return {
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
