import { isAbsolute, resolve } from 'node:path';
import { type Env, homeDir, memoize, under } from '@statusline-kit/core/internal';

/** Claude Code's folder in a home or a project. */
export const CLAUDE_FOLDER = '.claude';

/** Names another folder for the profile. */
export const PROFILE_VARIABLE = 'CLAUDE_CONFIG_DIR';

/** Each load of a frame asks, and tidying a path is slower than reading a file's time. */
const tidied = /* @__PURE__ */ memoize((path: string) => resolve(path));

export function claudeDir(env: Env): string {
  const path = env[PROFILE_VARIABLE] || under(homeDir(env), CLAUDE_FOLDER);
  return isAbsolute(path) ? tidied(path) : resolve(path);
}

/** Holds everything we store, for every host. Other status lines may use it too. */
export function stateDir(env: Env): string {
  return under(claudeDir(env), 'statusline');
}
