/** One open window of a coding agent. `null` is unknown. */
export interface WindowSummary {
  /** The session's id. */
  id: string;
  /** The coding agent: `claude`, `copilot`, `codex` or `qwen`. */
  host: string;
  /** Its process. */
  pid: number | null;
  /** Its tmux pane, such as `%3`. */
  pane: string | null;
  /** Where it is, in a few words: `tmux %3`, `claude attach 5186ed72`, `ghostty pts/4`. */
  where: string | null;
  /** The session's title. */
  name: string | null;
  cwd: string | null;
  branch: string | null;
  /** Of the whole job, background agents included. `idle` is before the first prompt, and after an interrupt. */
  state: 'waiting' | 'failed' | 'working' | 'done' | 'idle';
  /** While `waiting`, in the host's words: `permission prompt`, `input needed` or `dialog open`. */
  waitingFor: string | null;
  /** Why it `failed`. In `statusline sessions`, also what it waits for, such as `Bash: npm publish`. */
  detail: string | null;
  /** When the wait or the job began, or the job ended, in epoch milliseconds. */
  since: number;
  /** From 0 to 1. */
  progress: number | null;
  remainingS: number | null;
  usd: number | null;
  contextPercent: number | null;
}
