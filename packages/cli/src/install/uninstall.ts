import { type Env, isWritable, removePath } from '@statusline-kit/core/internal';
import { recordFile } from '@statusline-kit/engine';
import { type KnownHost, readSettings, saveStatusLine, stateDir } from '@statusline-kit/hosts';
import { backUpSettings } from './backups';
import { isOurCommand } from './ours';
import { readRecordToChange, replacedStatusLine } from './previous';

export interface Uninstalled {
  /** False when the settings named another status line, or none, and were left alone. */
  wasInstalled: boolean;
  /** The command of the status line that is in the settings now. */
  command: string | null;
}

/** Puts back the status line that `install` replaced. History, packages and the installed copy stay. */
export function uninstall(host: KnownHost, env: Env): Uninstalled {
  const state = stateDir(env);
  const { settingsFile, syntax } = host.setup;
  const settings = readSettings(settingsFile(env), syntax);
  const command = syntax.commandOf(settings.statusLine);
  if (!isOurCommand(command, env)) return { wasInstalled: false, command };

  const reading = readRecordToChange(state, host);
  const previous = replacedStatusLine(reading, host, env);
  if (!isWritable(settings.file)) {
    throw new Error(
      `${settings.file} is read-only, so nothing was changed. Make it writable, then run this command again.`,
    );
  }
  backUpSettings(host, env);
  saveStatusLine(settings.file, syntax, previous);
  if (reading.state === 'ok') removePath(recordFile(state, host));
  return { wasInstalled: true, command: syntax.commandOf(previous) };
}
