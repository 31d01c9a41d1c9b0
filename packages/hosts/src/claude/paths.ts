import { resolve } from 'node:path';
import { type Env, homeDir, under } from '@statusline-kit/core/internal';

export function claudeDir(env: Env): string {
  return resolve(env.CLAUDE_CONFIG_DIR || under(homeDir(env), '.claude'));
}

/** Holds everything we store, for every host. Other status lines may use it too. */
export function stateDir(env: Env): string {
  return under(claudeDir(env), 'statusline');
}
