import { openRunner, type Runner, type RunnerOptions } from '@statusline-kit/core/internal';
import { claude } from '@statusline-kit/hosts';
import { otherWindows } from '@statusline-kit/sessions';
/** A runner as an engine has it, but with no watchdog: code that loops is cut off where it runs. */
export function runnerFor(state: string, options: Partial<RunnerOptions> = {}): Runner {
  return openRunner({ state, adapter: claude, otherWindows, ...options });
}
