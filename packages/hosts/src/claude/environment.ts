/** What Claude Code tells its status line before any of the input has been checked. */
import { resolve } from 'node:path';
import { type Fields, fieldAt } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';
import { CLAUDE_FOLDER, PROFILE_VARIABLE } from './paths';

/** `hostPid` and `claudeDir`, for a shell script. */
export const IN_SHELL = {
  pid: '$CLAUDE_PID',
  profile: `\${${PROFILE_VARIABLE}:-$HOME/${CLAUDE_FOLDER}}`,
};

export function hostPid({ CLAUDE_PID: pid = '' }: Env): number | null {
  return /^[1-9]\d{0,9}$/.test(pid) ? Number(pid) : null;
}

/** The environment of a run for a window that is not open. One that Claude Code has started would pass for its own. */
export function withoutWindow(env: Env, columns: number, projectDir?: string): Env {
  return {
    ...env,
    COLUMNS: String(columns),
    CLAUDE_PID: undefined,
    ...(projectDir && { CLAUDE_PROJECT_DIR: projectDir }),
  };
}

export function sessionIdIn(fields: Fields | null): string | null {
  return typeof fields?.session_id === 'string' ? fields.session_id : null;
}

/** Claude Code took a relative profile from the folder that it started in, which need not be the present one. */
export function absoluteProfile(env: Env, fields: Fields | null, cwd: string): Env {
  const [profile, projectDir] = [env[PROFILE_VARIABLE], fieldAt(fields, 'workspace.project_dir')];
  return profile
    ? { [PROFILE_VARIABLE]: resolve(typeof projectDir === 'string' ? projectDir : cwd, profile) }
    : {};
}
