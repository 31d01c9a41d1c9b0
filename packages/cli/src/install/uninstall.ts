import { type Env, isWritable, removePath } from '@statusline-kit/core/internal';
import { recordFile } from '@statusline-kit/engine';
import { commandOf, readSettings, saveStatusLine, stateDir, userSettingsFile } from '@statusline-kit/hosts';
import { backUp } from './backups';
import { isOurCommand } from './ours';
import { readRecordToChange, replacedStatusLine } from './previous';

export interface Uninstalled {
  /** False when the settings named another status line, or none, and were left alone. */
  wasInstalled: boolean;
  /** The command of the status line that is in the settings now. */
  command: string | null;
}

/** Puts back the `statusLine` that `install` replaced. History, packages and the installed copy stay. */
export function uninstall(env: Env): Uninstalled {
  const state = stateDir(env);
  const settings = readSettings(userSettingsFile(env));
  const command = commandOf(settings.statusLine);
  if (!isOurCommand(command, env)) return { wasInstalled: false, command };

  const reading = readRecordToChange(state);
  const previous = replacedStatusLine(reading, env);
  if (!isWritable(settings.file)) {
    throw new Error(
      `${settings.file} is read-only, so nothing was changed. Make it writable, then run this command again.`,
    );
  }
  backUp(settings.file, state);
  saveStatusLine(settings.file, previous);
  if (reading.state === 'ok') removePath(recordFile(state));
  return { wasInstalled: true, command: commandOf(previous) };
}
