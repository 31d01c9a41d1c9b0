import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { Env } from '../api/context';
import { fingerprint } from './fingerprint';

/** `join` for parts that are in order already. Its tidying would be 3% of a refresh. */
export function under(folder: string, ...names: string[]): string {
  return folder + sep + names.join(sep);
}

export function homeDir(env: Env): string {
  const [first, second] = process.platform === 'win32' ? [env.USERPROFILE, env.HOME] : [env.HOME];
  return first || second || homedir();
}

/** Text as one safe file name: itself when it is plain, else its fingerprint. */
export function fileName(text: string): string {
  return /^[\w-]{1,80}$/.test(text) ? text : fingerprint(text);
}

export function sessionDir(state: string, sessionId: string | null): string {
  return under(state, 'sessions', fileName(sessionId ?? 'unknown'));
}
