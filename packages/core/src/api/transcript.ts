/** A JSON object whose fields have not been checked. */
export type Fields = Readonly<Record<string, unknown>>;

export interface TokenUsage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export type TodoStatus = 'pending' | 'in_progress' | 'completed';

export interface Todo {
  id: string;
  text: string;
  /** The wording for while it is in progress, such as "Running the tests". */
  activeText: string | null;
  status: TodoStatus;
}

export type TurnOrigin = 'human' | 'notification' | 'teammate';

export type EventDetail =
  /** `command` is the skill or custom command that the prompt ran, without its slash. */
  | { type: 'turn-start'; origin: TurnOrigin; command: string | null; text: string }
  /** Old hosts mark few ends, and a Stop hook can resume a turn: `transcript.turn()` has the verdict. */
  | { type: 'turn-end'; outcome: 'done' | 'interrupted' | 'failed'; backgroundAgents: number }
  /** One block of a model message. Blocks of one message share its `id`, and the last has its final `usage`. */
  | {
      type: 'message';
      id: string;
      block: 'text' | 'thinking' | 'tool';
      /** Characters of text or thinking. */
      length: number;
      model: string | null;
      stopReason: string | null;
      usage: TokenUsage | null;
    }
  | { type: 'tool-call'; id: string; name: string; input: Fields }
  /** `backgroundId` is set when the work goes on in the background, until a `background-end` with that id. */
  | { type: 'tool-result'; id: string; failed: boolean; rejected: boolean; backgroundId: string | null }
  | { type: 'background-end'; backgroundId: string; status: string }
  /** From `TodoWrite`, which sends the whole list. */
  | { type: 'todo-list'; todos: Todo[] }
  /** From the task tools, which send changes. `null` means unchanged. */
  | { type: 'todo-add'; todo: Todo }
  | { type: 'todo-update'; id: string; status: TodoStatus | 'deleted' | null; text: string | null }
  | { type: 'compaction'; auto: boolean; preTokens: number | null; postTokens: number | null }
  | { type: 'attachment'; kind: string; attachment: Fields }
  /** Any record that gave none of the events above. */
  | { type: 'other' };

/** Later versions may add types of event, so let a reducer pass over those it does not know. */
export type TranscriptEvent = EventDetail & {
  /** Epoch milliseconds. Many records have no time, and times are not in file order. */
  at: number | null;
  /** The transcript line that the event came from. */
  record: Fields;
};

/** Folds a transcript into JSON state, which is saved so that each refresh reads only the new lines. */
export interface Reducer<State> {
  name: string;
  /** Raise it when `step` or the shape of the state changes; saved state is then rebuilt. */
  version: number;
  /** The state starts afresh at each turn, at each compaction (`context`), or never (`session`). */
  scope: 'turn' | 'context' | 'session';
  initial(): State;
  /** Returns the next state. It may change `state` and return that, but not `event`, which others share. */
  step(state: State, event: TranscriptEvent): State;
}

export interface Reduced<State> {
  state: State;
  /** There was more to read than one refresh can afford. The rest is being read in the background. */
  partial: boolean;
}

export interface Turn {
  /** `stopped` is after an interrupt, a fatal error, or when the turn was abandoned. */
  state: 'running' | 'done' | 'stopped';
  origin: TurnOrigin;
  startedAt: number | null;
  /** `null` while it runs. */
  endedAt: number | null;
  calls: number;
  /** Agents that were still at work when the turn ended. */
  backgroundAgents: number;
}

export interface Transcript {
  /**
   * Runs a reducer over the session's transcript, or over `file`. Reducers asked for in the same tick share
   * one pass. A transcript that does not exist yet gives the initial state.
   */
  reduce<State>(reducer: Reducer<State>, file?: string): Promise<Reduced<State>>;
  /** The latest turn, `null` before the first. Where the transcript is silent, the host's status decides. */
  turn(): Promise<Reduced<Turn | null>>;
  /** The transcript files of this session's subagents. */
  subagentFiles(): string[];
}
