import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, openFiles } from '@statusline-kit/core/internal';
import { readSettings } from '@statusline-kit/hosts';

const backupsDir = (state: string): string => join(state, 'backups');

/** Copies a JSON file that is about to change. Returns the copy, or `null` when there is no such file. */
export function backUp(file: string, state: string): string | null {
  if (!existsSync(file)) return null;
  const time = new Date().toISOString().replace(/[-:.]/g, '');
  const copy = join(backupsDir(state), `${basename(file, '.json')}-${time}.json`);
  try {
    mkdirSync(backupsDir(state), { recursive: true, mode: 0o700 });
    // Settings can hold API keys.
    writeFileSync(copy, readFileSync(file), { mode: 0o600, flag: 'wx' });
  } catch (error) {
    throw new Error(
      `Cannot back up ${file}, so nothing was changed: ${messageOf(error)}. ` +
        `Make ${backupsDir(state)} a folder that you can write to, then run this command again.`,
    );
  }
  return copy;
}

/** The `statusLine` of each readable backup of the settings, newest first. */
export function backedUpStatusLines(state: string): (string | null)[] {
  return openFiles()
    .list(backupsDir(state))
    .filter((name) => name.startsWith('settings-'))
    .sort()
    .reverse()
    .flatMap((name) => {
      try {
        return [readSettings(join(backupsDir(state), name)).statusLine];
      } catch {
        return [];
      }
    });
}
