import { type Env, isWritable, removePath } from '@statusline-kit/core/internal';
import { recordFile } from '@statusline-kit/engine';
import { type KnownHost, readSettings, saveStatusLine } from '@statusline-kit/hosts';
import { backUpSettings } from './backups';
import { isOurCommand, runsOurCommand } from './ours';
import { readRecordToChange, replacedStatusLine } from './previous';
import { readRecord } from './record';

export interface Uninstalled {
  /** False when the settings named another status line, or none, and were left alone. */
  wasInstalled: boolean;
  /** The settings still say something of a status line, and this is its command, if it has one. */
  hasLine: boolean;
  command: string | null;
}

/** Puts back the status line that `install` replaced. History, packages and the installed copy stay. */
export function uninstall(host: KnownHost, env: Env): Uninstalled {
  const recordPath = recordFile(host, env);
  const { settingsFile, syntax } = host.setup;
  const settings = readSettings(settingsFile(env), syntax);
  const command = syntax.commandOf(settings.statusLine);
  if (!isOurCommand(command, env)) {
    const isGone = command === null || !runsOurCommand(command, env);
    if (isGone && readRecord(recordPath).state === 'ok') removePath(recordPath);
    return { wasInstalled: false, hasLine: settings.statusLine !== null, command };
  }

  const reading = readRecordToChange(recordPath);
  const previous = replacedStatusLine(reading, host, env);
  if (!isWritable(settings.file)) {
    throw new Error(
      `${settings.file} is read-only, so nothing was changed. Make it writable, then run this command again.`,
    );
  }
  backUpSettings(host, env);
  saveStatusLine(settings.file, syntax, previous);
  if (reading.state === 'ok') removePath(recordPath);
  return { wasInstalled: true, hasLine: previous !== null, command: syntax.commandOf(previous) };
}
