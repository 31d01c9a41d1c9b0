import { isFields } from '@statusline-kit/core';
import { type Env, findGitBash } from '@statusline-kit/core/internal';

export type HostShell = 'sh' | 'git-bash' | 'powershell';

/**
 * The `refreshInterval` that suits each shell, in seconds. On Windows a run takes long enough to be cancelled by the
 * next, which leaves processes behind. A Git Bash that fails to start hangs for 15 s, and fails each other that
 * starts meanwhile, so a shorter interval would keep it broken for good, for Claude's own commands too.
 */
export const INTERVALS_S: Readonly<Record<HostShell, number>> = { sh: 1, 'git-bash': 20, powershell: 5 };

/** The shell in which Claude Code runs a status line. `added` is the `env` of its settings. */
export function hostShell(env: Env, added: unknown): HostShell {
  if (process.platform !== 'win32') return 'sh';
  const named = isFields(added) ? added.CLAUDE_CODE_GIT_BASH_PATH : null;
  const all = typeof named === 'string' ? { ...env, CLAUDE_CODE_GIT_BASH_PATH: named } : env;
  return findGitBash(all) ? 'git-bash' : 'powershell';
}
