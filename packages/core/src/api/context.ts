import type { Input } from './input';
import type { SegmentFactory } from './segment';
import type { Fields, Transcript } from './transcript';
import type { WindowSummary } from './window';

export type Env = Readonly<Record<string, string | undefined>>;

export interface ExecOptions {
  /** Defaults to the folder that Claude is working in. */
  cwd?: string;
  /** Added to the inherited environment. `undefined` removes a variable. */
  env?: Env;
  stdin?: string;
  /** Runs `file` as a command line of the host's shell: `sh`, or on Windows for Claude Code Git Bash or else PowerShell. */
  shell?: boolean;
}

export interface ExecResult {
  stdout: string;
  stderr: string;
  /** `null` when the program was killed. */
  code: number | null;
  /** The program printed over 4 MiB and was stopped there. */
  truncated: boolean;
}

/** Runs a program, and rejects only when it cannot be started. It is killed when `signal` aborts. */
export type Exec = (file: string, args?: readonly string[], options?: ExecOptions) => Promise<ExecResult>;

/**
 * Gives the last value at once, and recomputes it in the background when it is older than `ttlMs`. A value
 * whose recomputing fails or is overdue marks the segment stale. Values are JSON, kept in the window's memory for
 * each listed segment, working folder and `key`. With `shared`, all the listed segments of one name have one value,
 * so its `key` must hold every option that it depends on.
 */
export interface Cache {
  /** With no value yet, gives `fallback` and never waits. */
  <T, F>(
    key: string,
    options: { ttlMs: number; shared?: boolean; fallback: F },
    compute: () => T | Promise<T>,
  ): Promise<T | F>;
  /** With no value yet, waits for `compute` under the budget. */
  <T>(key: string, options: { ttlMs: number; shared?: boolean }, compute: () => T | Promise<T>): Promise<T>;
}

/** JSON values by key, private to the segment's name. Reads are `unknown`: the files can be edited or damaged. */
export interface Store {
  /** `undefined` when the key is missing or unreadable. */
  get(key: string): unknown;
  /** Replaces the value atomically. Returns false when it could not be saved. */
  set(key: string, value: unknown): boolean;
  /** Adds entries to the log under `key`. Safe from many windows at once. Returns false when not saved. */
  append(key: string, entries: readonly unknown[]): boolean;
  /** The readable entries of the log under `key`, oldest first. `onUnreadable` is told of each of the others. */
  entries(key: string, onUnreadable?: () => void): unknown[];
  /** Removes the value and the log under `key`. */
  delete(key: string): void;
  keys(): string[];
}

export interface FileInfo {
  isDirectory: boolean;
  size: number;
  modifiedAt: number;
}

/** Read-only file access that never throws. */
export interface Files {
  /** `null` when the path is missing, unreadable, not a regular file or over 32 MiB. */
  read(path: string): string | null;
  /** `undefined` when the file cannot be read or is not JSON. */
  json(path: string): unknown;
  stat(path: string): FileInfo | null;
  /** The names in a folder; none when it is missing. */
  list(path: string): string[];
}

export interface HostStatus {
  /** `busy` includes a background agent after the turn; `shell` is a background shell with no turn. */
  state: 'busy' | 'waiting' | 'shell' | 'idle';
  /** When the state last changed, in epoch milliseconds. */
  since: number | null;
  /** While `waiting`, in the host's words: `permission prompt`, `input needed` or `dialog open`. */
  waitingFor?: string;
  /** When the host's process started. */
  startedAt?: number;
  /** Remote control is connected. */
  isRemote?: boolean;
  /** The tmux pane that it runs in, such as `%3`. */
  pane?: string;
  /** For a session that runs in the background, what to type to open it. */
  attachCommand?: string;
}

export interface Account {
  /** A hash of the sign-in, the keys and the endpoint. Keep it beside a stored figure that belongs to the account. */
  id: string;
  /** `null` when nobody is signed in, or the sign-in is not what is used. */
  email: string | null;
}

/** When the host compacts the context by itself, by the user's settings and environment. */
export interface Compaction {
  isEnabled: boolean;
  /** The context window that the user chose, within the model's limit. */
  window: number | null;
  /** The percentage of it at which the user has the host compact, as they wrote it. */
  percentOverride: string | undefined;
  /** The percentage on stdin is of the model's limit, even when the host compacts in a smaller context window. */
  isPercentOfLimit: boolean;
  /** Where it compacts a context window of this size. `null` if it does not. */
  pointOf(window: number): number | null;
}

/** The agent that draws the line, and what it keeps on disk about itself. */
export interface Host {
  /** `claude`, `copilot`, `codex` or `qwen`. */
  name: string;
  /** Its process, where it tells. */
  pid: number | null;
  /** Its own folder: for Claude Code, `CLAUDE_CONFIG_DIR` or `~/.claude`. */
  configDir: string;
  /** The user, project, local and managed settings, merged key by key; the later ones win. */
  settings(): Fields;
  /** `null` on hosts that write no status file, and in the first moments of a session. */
  status(): HostStatus | null;
  /** Whether a host that is running names this session as its own. Input that is piped in by hand has none. */
  isOpen(): boolean;
  /** Whose requests this window now makes. It reads a large file whenever that has changed. */
  account(): Account;
  compaction(): Compaction;
  /** Its rule of thumb for a model. */
  charactersPerToken(model: string | null): number;
  /** The other open windows of this profile, those that wait first. */
  otherWindows(): WindowSummary[];
}

/** Everything `load` may depend on. */
export interface Context<Options = unknown> {
  input: Input;
  /** The host's JSON exactly as it came. */
  rawInput: string;
  options: Options;
  /** The clock, in epoch milliseconds. */
  now: number;
  /** How long this segment's data counts as fresh. */
  ttlMs: number;
  /** The folder that Claude is working in. */
  cwd: string;
  env: Env;
  /** Aborted when this `load` and the cache renewals that it began are over, or after 20 seconds. */
  readonly signal: AbortSignal;
  exec: Exec;
  cache: Cache;
  transcript: Transcript;
  files: Files;
  host: Host;
  /** Kept in the window's memory for the segments of this name, until the config is edited. A change to it runs no `load`. */
  memory: Map<string, unknown>;
  /** Shared by all windows, and kept for good. */
  store: Store;
  /** For this session alone, and removed a week after its last use. */
  sessionStore: Store;
  /**
   * Another segment's data in this frame, loaded once for both: that of the config's first such segment, or else of
   * one with no options. `null` when it has none.
   *
   * @example
   * const branch = (await dataOf(git))?.branch;
   */
  dataOf<Data, Other>(factory: SegmentFactory<Data, Other>): Promise<NonNullable<Data> | null>;
}
