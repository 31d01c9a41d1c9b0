import type { ContextChange } from './context-change';
import type { JobKind, Session } from './session';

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

/** Who began a turn: the person, the notice that a job has ended, or a teammate's message. */
export type TurnOrigin = 'human' | 'notification' | 'teammate';

/** What a tool does. `background` starts or awaits background work, and `approval` asks the person to accept a plan. */
export type ToolKind =
  | 'read'
  | 'edit'
  | 'shell'
  | 'todo'
  | 'agent'
  | 'background'
  | 'skill'
  | 'plan'
  | 'approval'
  | 'question'
  | 'other';

export type EventDetail =
  /** `command` is the skill or custom command that the prompt ran, without its slash. */
  | { type: 'turn-start'; origin: TurnOrigin; command: string | null; text: string }
  /** What the person wrote, on a host whose `turn-start` has no text. It may also come in the middle of a turn. */
  | { type: 'prompt'; text: string }
  /** Old hosts mark few ends, and a Stop hook can resume a turn: `transcript.turn()` has the verdict. */
  | {
      type: 'turn-end';
      outcome: 'done' | 'interrupted' | 'failed';
      /** With `failed`, a short cause, such as `no credit`, `plan limit` or `API error 500`. */
      failure?: string;
      backgroundAgents: number;
      backgroundWorkflows?: number;
      /** The host's own timing. It leaves out waits on the person, and may reach back to an earlier prompt. */
      durationMs?: number;
      /** The host may have held it back until its teammates were done. */
      mayBeLate?: boolean;
    }
  /** The host sends it again, and gives up without a word when this many have failed in a row. */
  | { type: 'request-failed'; failure: string; attempts: number }
  /** One block of a model message. Blocks of one message share its `id`, and the last has its final `usage`. */
  | {
      type: 'message';
      id: string;
      block: 'text' | 'thinking' | 'tool';
      /** Characters of text or thinking. */
      length: number;
      /** What a text block says. */
      text?: string;
      model: string | null;
      stopReason: string | null;
      /** What the session's model was billed for. */
      usage: TokenUsage | null;
      /** Only when the reply took several passes: the last one's usage, which is the size of the context. */
      lastPass?: TokenUsage;
      /** Only when an advisor model was consulted: its usage, which `usage` leaves out. */
      advisorUsage?: TokenUsage;
      /** The API's id for the request, which some gateways leave out. */
      requestId?: string;
      /** The model that the request named. Only recent hosts record it. */
      requestedModel?: string;
      /** How long the prompt cache keeps what it wrote. */
      cacheTtlMs?: number;
      /** The host records a message's usage ahead of its blocks, so an earlier event had the final `usage`. */
      followsUsage?: boolean;
    }
  | {
      type: 'tool-call';
      id: string;
      name: string;
      kind: ToolKind;
      input: Fields;
      /** The background work that it stops, by the name that the model used. */
      stops?: string;
      /** It adds a task, with this wording for while that is in progress. */
      addsTodo?: { activeText: string | null };
    }
  /** `backgroundId` is set when the work goes on in the background, until a `background-end` with that id. */
  | {
      type: 'tool-result';
      id: string;
      failed: boolean;
      rejected: boolean;
      backgroundId: string | null;
      /** A status that this version does not know, so the work may or may not be over. */
      unknownStatus?: string;
    }
  /** The person is asked for permission, until a `permission-answer` with that id. Not every host records this. */
  | { type: 'permission-request'; id: string; callId: string | null }
  | { type: 'permission-answer'; id: string }
  | {
      type: 'background-start';
      backgroundId: string;
      callId: string | null;
      kind: JobKind;
      name: string | null;
      description: string | null;
      /** The id of its own transcript, or of its workflow's folder of them. */
      logId: string | null;
      /** It runs in another process or on another machine, so the host's status says nothing of it. */
      isDetached: boolean;
      /** The host ends it after this long. */
      timeoutMs: number | null;
    }
  /** An agent that had finished, or a teammate, was given more to do. */
  | { type: 'background-resume'; backgroundId: string; kind: 'agent' | 'teammate' }
  /** A sign of life from work that goes on. */
  | { type: 'background-news'; backgroundId: string }
  /** A teammate has run out of work, at `since` if that is known. A message can wake it. */
  | { type: 'background-idle'; backgroundId: string; status: string; since: number | null }
  /** With `isQueued`, the same end will be reported again when the model is told of it. */
  | { type: 'background-end'; backgroundId: string; status: string; isQueued?: boolean }
  | { type: 'background-end-all'; kinds: JobKind[]; status: string }
  /** The whole list: from a `TodoWrite` call, which has a `callId`, or as the host reports it. */
  | {
      type: 'todo-list';
      todos: Todo[];
      callId?: string;
      /** The session has switched to this team's list, or with `null` back to its own. */
      team?: string | null;
    }
  | { type: 'todo-add'; todo: Todo; callId?: string }
  /** `null` means unchanged. A change with a `callId` is only asked for: that call's result may refuse it. */
  | {
      type: 'todo-update';
      id: string;
      /** In place of the task with that id, it changes every task that has one of these statuses. */
      ofStatus?: TodoStatus[];
      status: TodoStatus | 'deleted' | null;
      text: string | null;
      activeText?: string;
      callId?: string;
    }
  | { type: 'compaction'; auto: boolean; preTokens: number | null; postTokens: number | null }
  | { type: 'attachment'; kind: string; attachment: Fields }
  /** Any record that gave none of the events above. */
  | { type: 'other' };

/** What a record says of the session's course, beyond its events. */
export type Signal =
  /** A request failed, and is being sent again. */
  | 'retrying'
  /** The hooks that follow an answer have run. One may have sent the model back to work, or only objected. */
  | 'hooks-ran'
  | 'hook-sent-back'
  | 'hook-objected'
  /** The model was given more to do in the same turn, even if it had answered. */
  | 'steered'
  /** A notice went to the model. It begins a turn, unless one is running. */
  | 'woken'
  | 'model-chosen'
  | 'compaction-asked'
  | 'compaction-answered';

/** Later versions may add types of event, so let a reducer pass over those it does not know. */
export type TranscriptEvent = EventDetail & {
  /** Epoch milliseconds. Many records have no time, and times are not in file order. */
  at: number | null;
  /** The transcript line that the event came from, in the host's own shape. */
  record: Fields;
  /** The record was written to the model: a prompt, a tool's result or a note from the host. */
  isInput: boolean;
  /** It belongs to a subagent's conversation. */
  isSubagent: boolean;
  /** A script runs the session, and nobody watches it. */
  isScripted: boolean;
  signal: Signal | null;
  /** What the record does to the model's context. Only its first event has this, and it is worked out when read. */
  readonly context: ContextChange | null;
};

export type EventOf<Type> = Extract<TranscriptEvent, { type: Type }>;

/** Folds a transcript into JSON state, which is saved so that each refresh reads only the new lines. */
export interface Reducer<State> {
  name: string;
  /** Raise it when `step` or the shape of the state changes; saved state is then rebuilt. */
  version: number;
  /** The state starts afresh at each `message` event, at each turn, at each compaction (`context`), or never. */
  scope: 'message' | 'turn' | 'context' | 'session';
  initial(): State;
  /** Returns the next state. It may change `state` and return that. */
  step(state: State, event: TranscriptEvent): State;
  /**
   * The texts that `step` may keep from an event, exactly as it would keep them. They never reach the disk: the
   * saved state has their places in the transcript instead.
   */
  quotes?(event: TranscriptEvent): readonly string[];
}

export interface Reduced<State> {
  state: State;
  /** There was more to read than one refresh can afford. The rest is being read in the background. */
  partial: boolean;
}

export interface Turn {
  /** `stopped` is after an interrupt, a fatal error, or when the turn was abandoned. */
  state: 'running' | 'done' | 'stopped';
  /** A short cause, when it was a fatal error that stopped it. */
  failure: string | null;
  origin: TurnOrigin;
  startedAt: number | null;
  /** `null` while it runs. */
  endedAt: number | null;
  calls: number;
  /** Agents that were still at work when the turn ended. */
  backgroundAgents: number;
}

/** The latest reply in the main conversation. */
export interface Reply {
  at: number | null;
  /** The id of the model that answered. */
  model: string | null;
  /** Set when that is not the model that was asked for, as behind a proxy: the name to show for it. */
  substitute: string | null;
  /** Another model has been chosen since. */
  isOfEarlierModel: boolean;
  usage: TokenUsage | null;
  /** The size of the context that it read. `null` once that has been compacted. */
  contextTokens: number | null;
  /** How long the prompt cache keeps what it wrote, where the transcript says. */
  cacheTtlMs: number | null;
}

export interface Transcript {
  /**
   * Runs a reducer over the session's transcript, or over `file`. Reducers asked for in the same tick share
   * one pass. A transcript that does not exist yet gives the initial state.
   */
  reduce<State>(reducer: Reducer<State>, file?: string): Promise<Reduced<State>>;
  /** The latest turn, `null` before the first. Where the transcript is silent, the host's status decides. */
  turn(): Promise<Reduced<Turn | null>>;
  /**
   * What the session is doing: its turn, tool calls, tasks and jobs. While `partial`, it holds what the latest
   * turn alone shows.
   */
  session(): Promise<Reduced<Session>>;
  /** `null` before the first reply. It is found at once in a file of any size. */
  reply(): Promise<Reply | null>;
  /** The transcript files of this session's subagents. */
  subagentFiles(): string[];
}
