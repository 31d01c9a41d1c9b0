import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Env } from '../api/context';
import { fingerprint } from './fingerprint';

export function homeDir(env: Env): string {
  const [first, second] = process.platform === 'win32' ? [env.USERPROFILE, env.HOME] : [env.HOME];
  return first || second || homedir();
}

export function claudeDir(env: Env): string {
  return env.CLAUDE_CONFIG_DIR ? resolve(env.CLAUDE_CONFIG_DIR) : join(homeDir(env), '.claude');
}

/** Holds everything we store. `cache/` and `sessions/` are pruned by age; nothing else ever is. */
export function stateDir(env: Env): string {
  return join(claudeDir(env), 'statusline');
}

/** Text as one safe file name: itself when it is plain, else its fingerprint. */
export function fileName(text: string): string {
  return /^[\w-]{1,80}$/.test(text) ? text : fingerprint(text);
}

export function sessionDir(state: string, sessionId: string | null): string {
  return join(state, 'sessions', fileName(sessionId ?? 'unknown'));
}
