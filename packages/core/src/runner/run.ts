import type { Config } from '../api/config';
import type { Env, Exec } from '../api/context';
import type { WindowSummary } from '../api/window';
import type { HostAdapter, ParsedInput } from '../host';
import type { Problem } from '../layout/problem';
import type { Derivation } from '../state/derive';
import { sessionDir } from '../state/paths';
import type { CheckpointStore } from '../transcript/checkpoint-store';
import { openReader, type Reader } from '../transcript/reader';
import type { Scans } from '../transcript/scans';
import { type Guard, timeLimit } from './guard';
import type { LoadEntry } from './load';
import type { Memory } from './memory';
import type { Moment } from './reads';
import type { Renewable } from './renewal';
import { type Build, type Outcome, type Slot, slotsOf } from './slot';
import type { SharedSession } from './transcript';
import { openWork, type Work } from './work';

export const DEFAULT_BUDGET_MS = 200;
/** Transcript bytes that a frame may read for each millisecond of its budget: 2 MB by default. */
const ALLOWANCE_PER_MS = 10_000;
/** A first frame reads the latest turn, and of all that came before only this share of the allowance. */
const AFRESH_SHARE = 1 / 8;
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
  parsed: ParsedInput;
  env: Env;
  now: number;
  /** The terminal's width, where `COLUMNS` does not give it. */
  columns?: number | null;
  /** Short messages to show under the rows. */
  notices?: readonly Problem[];
  /** Stands in for real programs. */
  exec?: Exec;
  /** Stands in for other segments' data, by their names. */
  dataOf?: ReadonlyMap<string, unknown>;
  /** Waits up to this long, from the frame's start, for what the frame left unfinished, and draws again. */
  settleMs?: number;
}

export interface RunnerOptions {
  /** The state folder. */
  state: string;
  adapter: HostAdapter;
  /** The open windows, but for the one with this process, or else this session. */
  otherWindows(env: Env, own: { pid: number | null; sessionId: string | null }): WindowSummary[];
  guard?: Guard;
  /** The values that are cached as `shared`, for runners that draw one config in several situations. */
  sharedCaches?: Memory<Renewable<unknown>>;
}

/** What lasts from one frame to the next. */
export interface RunnerMemory extends RunnerOptions {
  loads: Memory<LoadEntry>;
  caches: Memory<Renewable<unknown>>;
  sharedCaches: Memory<Renewable<unknown>>;
  derivations: Memory<Derivation>;
  segmentMemory: Memory<Map<string, unknown>>;
  checkpoints: CheckpointStore;
  scans: Scans;
  underWay: Set<Work>;
}

/** What the segments of one frame share. */
export interface FrameRun extends RunnerMemory {
  request: FrameRequest;
  rows: readonly (readonly Slot[])[];
  moment: Moment;
  /** The frame is being drawn again, now that what it left unfinished has arrived. */
  isRedraw: boolean;
  /** False once the frame's loads have answered, or had their time. */
  isOpen: boolean;
  budgetMs: number;
  cwd: string;
  sessionFolder: string;
  /** Names the session, its transcript and the working folder. No data passes from one such place to another. */
  place: string;
  reader: Reader;
  /** By whether it skips the earlier turns. */
  sessions: Map<boolean, SharedSession>;
  guard: Guard;
  outcomes: Map<Slot, Promise<Outcome>>;
  /** What each slot could not wait for: a late load, a cache's renewal, a long scan. None of them rejects. */
  leftOver: Map<Slot, Promise<unknown>[]>;
  leave(slot: Slot, unfinished: Promise<unknown>): void;
  openWork(slot: Slot): Work;
  /** Resolves when the budget ends. */
  deadline(): Promise<void>;
  /** The request's clock, moved on by the time that has passed. */
  clock(): number;
  close(): void;
}

export function openRun(
  memory: RunnerMemory,
  request: FrameRequest,
  moment: Moment,
  isRedraw: boolean,
): FrameRun {
  const { input, now } = moment;
  const startedMs = performance.now();
  const budgetMs = request.config.budgetMs ?? DEFAULT_BUDGET_MS;
  const guard = memory.guard ?? timeLimit(Math.max(budgetMs, MIN_TIME_LIMIT_MS));
  const cwd = input.workspace.current_dir ?? input.cwd ?? process.cwd();
  const sessionFolder = sessionDir(memory.state, input.session_id);
  const bytes = Math.max(budgetMs, DEFAULT_BUDGET_MS) * ALLOWANCE_PER_MS;
  let deadline: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;

  const run: FrameRun = {
    ...memory,
    request,
    rows: request.rows ?? slotsOf(request.config, request.build),
    moment,
    isRedraw,
    isOpen: true,
    budgetMs,
    cwd,
    sessionFolder,
    place: `${input.session_id}\0${input.transcript_path}\0${cwd}`,
    reader: openReader({
      path: input.transcript_path,
      format: memory.adapter.transcript,
      saved: memory.checkpoints.ofSession(sessionFolder),
      scans: memory.scans,
      // A frame that will wait for the rest anyway may as well read it at once.
      allowance: { bytes, afreshBytes: request.settleMs === undefined ? bytes * AFRESH_SHARE : bytes },
      unguarded: guard.unguarded,
    }),
    sessions: new Map(),
    guard,
    outcomes: new Map(),
    leftOver: new Map(),
    leave: (slot, unfinished) => void run.leftOver.set(slot, [...(run.leftOver.get(slot) ?? []), unfinished]),
    openWork: ({ id }) =>
      openWork(id, { cwd, env: request.env, inShell: memory.adapter.inShell }, memory.underWay),
    deadline() {
      // Timers fire before I/O is looked at, and an answer that has already arrived is in time.
      deadline ??= new Promise((resolve) => {
        const leftMs = Math.max(0, startedMs + budgetMs - performance.now());
        timer = setTimeout(() => setImmediate(() => setImmediate(resolve)), leftMs);
      });
      return deadline;
    },
    clock: () => now + Math.round(performance.now() - startedMs),
    close() {
      run.isOpen = false;
      clearTimeout(timer);
    },
  };
  return run;
}
