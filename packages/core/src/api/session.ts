import type { Todo, Turn } from './transcript';

/** A tool call that awaits its result. */
export interface ToolCall {
  id: string;
  name: string;
  /** The file, command, pattern or site that it works on. */
  target: string | null;
  startedAt: number | null;
}

/** The finished calls of one tool. A call that the person refused never ran, and is not counted. */
export interface ToolTally {
  name: string;
  /** The failed ones included. */
  count: number;
  failed: number;
}

/** `skill` is a forked skill, and `remote` an agent or a workflow in the cloud. Later versions may add kinds. */
export type JobKind = 'agent' | 'skill' | 'workflow' | 'teammate' | 'remote' | 'shell' | 'monitor';

/** Work that Claude has handed over. */
export interface Job {
  /** The call that launched it, if the transcript has one. */
  callId: string | null;
  /** `null` for an agent that blocks its call, and for work known only from the host's count of it. */
  backgroundId: string | null;
  kind: JobKind;
  /** The type of agent, or the name of the teammate, skill or workflow. */
  name: string | null;
  description: string | null;
  /**
   * A teammate with nothing to do is `done`, and runs again when it is sent more. `unknown` with an `endedAt`
   * ended with no word of how; without one, it has given no sign of life for two hours.
   */
  state: 'running' | 'done' | 'failed' | 'stopped' | 'unknown';
  /** When it was launched, or last resumed. */
  startedAt: number | null;
  endedAt: number | null;
  /** The session's `promptedAt` at that time. */
  promptedAt: number | null;
  /** A shell or a monitor, which may run for ever by design. Nobody waits for it to end. */
  isOpenEnded: boolean;
}

/** What the session is doing. Times are epoch milliseconds, and texts are cut to 80 characters of one line. */
export interface Session {
  /** The latest turn, `null` before the first. */
  turn: Turn | null;
  /** When the latest turn's work was asked for. A turn that only takes in a job's report keeps the earlier time. */
  promptedAt: number | null;
  /** Set while Claude waits for the person. `for` is `permission prompt`, `input needed` or `dialog open`. */
  waiting: { for: string | null; since: number | null } | null;
  /** Claude Code is compacting the context. Only recent versions give a sign of it. */
  compacting: boolean;
  /** The latest turn's tool calls. */
  tools: { running: ToolCall[]; finished: ToolTally[] };
  /** The task list. A finished list stays until the next task or the next turn. */
  tasks: Todo[];
  /** Jobs that have not ended, and those that have since the person's last prompt. Oldest first. */
  jobs: Job[];
}
