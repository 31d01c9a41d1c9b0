import { resolve } from 'node:path';
import { type Env, homeDir, under } from '@statusline-kit/core/internal';

/** Copilot's own program, and not the npm script that may have started it. One that inherits this keeps it. */
export const PID_VARIABLE = 'COPILOT_LOADER_PID';

export function copilotDir(env: Env): string {
  return env.COPILOT_HOME ? resolve(env.COPILOT_HOME) : under(homeDir(env), '.copilot');
}

/** A repository's settings cannot touch the status line, so this is the only file that matters. */
export function settingsFile(env: Env): string {
  return under(copilotDir(env), 'settings.json');
}
