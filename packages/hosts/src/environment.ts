import type { Env } from '@statusline-kit/core/internal';
import { HOSTS } from './list';

/** The environment of a run for a window that is not open. One that a host has started would pass for its own. */
export function withoutWindow(env: Env, columns: number, projectDir?: string): Env {
  return {
    ...env,
    ...Object.fromEntries(HOSTS.map(({ pidVariable }) => [pidVariable, undefined])),
    COLUMNS: String(columns),
    ...(projectDir && { CLAUDE_PROJECT_DIR: projectDir }),
  };
}
