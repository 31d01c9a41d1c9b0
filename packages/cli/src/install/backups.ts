import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { type Env, messageOf, openFiles } from '@statusline-kit/core/internal';
import { type KnownHost, nameInHome, readSettings, stateDir } from '@statusline-kit/hosts';

const backupsDir = (state: string): string => join(state, 'backups');

/** Copies a file that is about to change. Returns the copy, or `null` when there is no such file. */
export function backUp(file: string, state: string, name = parse(file).name): string | null {
  if (!existsSync(file)) return null;
  const time = new Date().toISOString().replace(/[-:.]/g, '');
  const copy = join(backupsDir(state), `${name}-${time}${parse(file).ext}`);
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

function settingsName(host: KnownHost, env: Env): string {
  return nameInHome(host, parse(host.setup.settingsFile(env)).name, env);
}

export function backUpSettings(host: KnownHost, env: Env): string | null {
  return backUp(host.setup.settingsFile(env), stateDir(env), settingsName(host, env));
}

/** The status line of each readable backup of a host's settings, newest first. */
export function backedUpStatusLines(host: KnownHost, env: Env): (string | null)[] {
  const state = stateDir(env);
  return openFiles()
    .list(backupsDir(state))
    .filter((name) => name.replace(/-\d.*/, '') === settingsName(host, env))
    .sort()
    .reverse()
    .flatMap((name) => {
      try {
        return [readSettings(join(backupsDir(state), name), host.setup.syntax).statusLine];
      } catch {
        return [];
      }
    });
}
