import type { Config } from '../api/config';
import type { Env, Exec, Files, Host } from '../api/context';
import type { Input } from '../api/input';
import { openHost } from '../host/host';
import type { ParsedInput } from '../input/parse';
import type { Problem } from '../layout/problem';
import { type Derivation, openDerive } from '../state/derive';
import { openFiles, type Watched } from '../state/files';
import { sessionDir } from '../state/paths';
import { sessionStore } from '../state/store';
import type { CheckpointStore } from '../transcript/checkpoint-store';
import { openReader, type Reader } from '../transcript/reader';
import type { Scans } from '../transcript/scans';
import type { CacheEntry } from './cache';
import { type Guard, timeLimit } from './guard';
import type { LoadEntry } from './load';
import type { Memory } from './memory';
import { type Build, type Outcome, type Slot, slotsOf } from './slot';
import { openWork, type Work } from './work';

export const DEFAULT_BUDGET_MS = 200;
/** Transcript bytes that a frame may read for each millisecond of its budget: 2 MB by default. */
const ALLOWANCE_PER_MS = 10_000;
/** So that a busy machine does not make every segment of a preview look like an endless loop. */
const MIN_TIME_LIMIT_MS = 1000;

/** What to draw, and the world to draw it in. */
export interface FrameRequest {
  config: Config;
  /** The config's slots, for a caller that keeps them between frames. */
  rows?: readonly (readonly Slot[])[];
  build?: Build;
  /** May change the slot that is made when a segment reads the data of one that is in no row. */
  restrictUnlisted?(slot: Slot): Slot;
  rawInput: string;
  /** `rawInput`, for a caller that has parsed it already. */
  parsed?: ParsedInput;
  env: Env;
  now: number;
  /** Short messages to show under the rows. */
  notices?: readonly Problem[];
  /** Stands in for real programs. */
  exec?: Exec;
  /** Waits up to this long, from the frame's start, for what the frame left unfinished, and draws again. */
  settleMs?: number;
  /** Takes note of the paths that segments look at through `files`. */
  watched?: Watched;
}

export interface RunnerOptions {
  /** The state folder. */
  state: string;
  guard?: Guard;
}

/** What lasts from one frame to the next. */
export interface RunnerMemory extends RunnerOptions {
  loads: Memory<LoadEntry>;
  caches: Memory<CacheEntry>;
  derivations: Memory<Derivation>;
  checkpoints: CheckpointStore;
  scans: Scans;
  underWay: Set<Work>;
}

/** What the segments of one frame share. */
export interface FrameRun extends Pick<RunnerMemory, 'state' | 'loads' | 'caches' | 'underWay'> {
  request: FrameRequest;
  rows: readonly (readonly Slot[])[];
  /** The frame is being drawn again, now that what it left unfinished has arrived. */
  isRedraw: boolean;
  budgetMs: number;
  /** Resolves when the budget ends. */
  deadline: Promise<null>;
  input: Input;
  cwd: string;
  sessionFolder: string;
  files: Files;
  host: Host;
  reader: Reader;
  guard: Guard;
  outcomes: Map<Slot, Promise<Outcome>>;
  /** What each slot could not wait for: a late load, a cache's renewal, a long scan. None of them rejects. */
  leftOver: Map<Slot, Promise<unknown>[]>;
  leave(slot: Slot, unfinished: Promise<unknown>): void;
  openWork(slot: Slot): Work;
  /** The request's clock, moved on by the time that has passed. */
  clock(): number;
  /** Stops the deadline's timer. */
  close(): void;
}

export function openRun(
  memory: RunnerMemory,
  request: FrameRequest,
  input: Input,
  isRedraw: boolean,
): FrameRun {
  const { state, loads, caches, derivations, checkpoints, scans, underWay } = memory;
  const { env, now } = request;
  const startedMs = performance.now();
  const budgetMs = request.config.budgetMs ?? DEFAULT_BUDGET_MS;
  const guard = memory.guard ?? timeLimit(Math.max(budgetMs, MIN_TIME_LIMIT_MS));
  const cwd = input.workspace.current_dir ?? input.cwd ?? process.cwd();
  const sessionFolder = sessionDir(state, input.session_id);
  const files = openFiles(request.watched);
  const derive = openDerive((key) => derivations.recall(key, 0), request.watched);
  const host = openHost(input, env, files, derive);
  const leftOver: FrameRun['leftOver'] = new Map();
  let timer: NodeJS.Timeout | undefined;

  return {
    state,
    loads,
    caches,
    underWay,
    request,
    rows: request.rows ?? slotsOf(request.config, request.build),
    isRedraw,
    budgetMs,
    // Timers fire before I/O is looked at, and an answer that has already arrived is in time.
    deadline: new Promise((resolve) => {
      timer = setTimeout(() => setImmediate(() => setImmediate(resolve, null)), budgetMs);
    }),
    input,
    cwd,
    sessionFolder,
    files,
    host,
    reader: openReader({
      path: input.transcript_path,
      model: input.model.id,
      shelf: checkpoints.shelfOf(sessionFolder),
      scans,
      files,
      derive,
      env,
      host,
      now,
      store: sessionStore(sessionFolder, { name: 'statusline-kit session' }, files),
      allowanceBytes: Math.max(budgetMs, DEFAULT_BUDGET_MS) * ALLOWANCE_PER_MS,
      unguarded: guard.unguarded,
    }),
    guard,
    outcomes: new Map(),
    leftOver,
    leave: (slot, unfinished) => void leftOver.set(slot, [...(leftOver.get(slot) ?? []), unfinished]),
    openWork: ({ id }) => openWork(id, { cwd, env }, underWay),
    clock: () => now + Math.round(performance.now() - startedMs),
    close: () => clearTimeout(timer),
  };
}
