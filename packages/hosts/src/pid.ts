import type { Env } from '@statusline-kit/core/internal';

/** The process id in a variable. */
export function pidIn(env: Env, variable: string): number | null {
  const pid = env[variable] ?? '';
  return /^[1-9]\d{0,9}$/.test(pid) ? Number(pid) : null;
}
