/** What Claude Code tells its status line before any of the input has been checked. */
import { resolve } from 'node:path';
import { type Fields, fieldAt } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';
import { CLAUDE_FOLDER, PROFILE_VARIABLE } from './paths';

export const PID_VARIABLE = 'CLAUDE_PID';

/** `claudeDir`, for a shell script. */
export const PROFILE_IN_SHELL = `\${${PROFILE_VARIABLE}:-$HOME/${CLAUDE_FOLDER}}`;

/** Claude Code took a relative profile from the folder that it started in, which need not be the present one. */
export function absoluteProfile(env: Env, fields: Fields | null, cwd: string): Env {
  const [profile, projectDir] = [env[PROFILE_VARIABLE], fieldAt(fields, 'workspace.project_dir')];
  return profile
    ? { [PROFILE_VARIABLE]: resolve(typeof projectDir === 'string' ? projectDir : cwd, profile) }
    : {};
}
