import type { Launch } from '@statusline-kit/core/internal';

export type HostShell = 'sh' | 'git-bash' | 'powershell' | 'cmd';

/**
 * The `refreshInterval` that suits each shell, in seconds. On Windows a run takes long enough to be cancelled by the
 * next, which leaves processes behind. A Git Bash that fails to start hangs for 15 s, and fails each other that
 * starts meanwhile, so a shorter interval would keep it broken for good, for the agent's own commands too.
 */
export const INTERVALS_S: Readonly<Record<HostShell, number>> = {
  sh: 1,
  'git-bash': 20,
  powershell: 5,
  cmd: 2,
};

/** The one that Node runs a command line in. */
export function systemShell(): HostShell {
  return process.platform === 'win32' ? 'cmd' : 'sh';
}

export function inSystemShell(line: string): Launch {
  return { file: line, args: [], shell: true };
}
