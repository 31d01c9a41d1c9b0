import type { Config } from '../api/config';
import type { Env, Exec, Files, Host } from '../api/context';
import type { Input } from '../api/input';
import { openHost } from '../host/host';
import type { ParsedInput } from '../input/parse';
import { openFiles } from '../state/files';
import { sessionDir, under } from '../state/paths';
import { openShelf, type Shelf } from '../state/shelf';
import { sessionStore } from '../state/store';
import { openReader, type Reader } from '../transcript/reader';
import { openChildren } from './exec';
import { type Slot, slotsOf } from './slot';
import { elapsedMs } from './stopwatch';
import { openSupervisor, type Supervisor } from './supervisor';

export const DEFAULT_BUDGET_MS = 200;
/** Transcript bytes that a frame may read for each millisecond of its budget: 2 MB by default. */
const ALLOWANCE_PER_MS = 10_000;
/** So that a tiny budget on a busy machine does not make every segment look like an endless loop. */
const MIN_BLOCKING_MS = 100;

/** What to draw, and the world to draw it in. */
export interface Job {
  config: Config;
  rawInput: string;
  /** `rawInput`, for a caller that has parsed it already. */
  parsed?: ParsedInput;
  env: Env;
  now: number;
  /** The state folder. */
  state: string;
  /** Changes whenever the config does. */
  buildId?: string;
  files?: Files;
  /** Stands in for real programs. */
  exec?: Exec;
  /** Which slots are known never to block. The rest are supervised. */
  isVetted?(slot: Slot): boolean;
}

/**
 * A `frame` run answers within the budget, and notes what it leaves undone. The other two do that work:
 * `background` in a process of its own, `settle` in the caller's.
 */
export type Mode = 'frame' | 'background' | 'settle';

/** What the segments of one run share. */
export interface Run {
  readonly job: Job;
  readonly isFrame: boolean;
  readonly rows: Slot[][];
  readonly budgetMs: number;
  readonly input: Input;
  readonly cwd: string;
  readonly sessionFolder: string;
  readonly files: Files;
  readonly host: Host;
  /** Shared by all windows. */
  readonly cacheShelf: Shelf;
  readonly sessionShelf: Shelf;
  readonly reader: Reader;
  readonly supervisor: Supervisor;
  readonly exec: Exec;
  /** Work for the background: the name of its lock, and the slot whose `load` does it. */
  readonly leftOver: Map<string, Slot>;
  /** When the frame will be out of date even if no file changes. */
  expiresAt: number;
  expireBy(epochMs: number): void;
  /** When the first cached value is due to be recomputed. The frame stays right meanwhile. */
  renewsAt: number;
  /** The job's clock, moved on by the time that this run has taken. */
  clock(): number;
  signal(): AbortSignal;
  /** Ends the time for loading: aborts the signal and kills the children. */
  stopLoading(): void;
}

export function openRun(job: Job, input: Input, mode: Mode): Run {
  const { env, now, state, files = openFiles() } = job;
  const startedMs = elapsedMs();
  const isFrame = mode === 'frame';
  const rows = slotsOf(job.config);
  const budgetMs = job.config.budgetMs ?? DEFAULT_BUDGET_MS;
  const cwd = input.workspace.current_dir ?? input.cwd ?? process.cwd();
  const sessionFolder = sessionDir(state, input.session_id);
  const sessionShelf = openShelf(sessionFolder);
  const host = openHost(input, env, files);
  const children = openChildren({ cwd, env, ownGroups: mode !== 'background' });
  const allowanceBytes = isFrame ? Math.max(budgetMs, DEFAULT_BUDGET_MS) * ALLOWANCE_PER_MS : Infinity;
  // Made at first use: it loads Node's event targets.
  let controller: AbortController | undefined;

  const run: Run = {
    job,
    isFrame,
    rows,
    budgetMs,
    input,
    cwd,
    sessionFolder,
    files,
    host,
    cacheShelf: openShelf(under(state, 'cache')),
    sessionShelf,
    reader: openReader({
      path: input.transcript_path,
      shelf: sessionShelf,
      files,
      host,
      now,
      store: sessionStore(sessionFolder, 'session model', files),
      allowanceBytes,
    }),
    supervisor: openSupervisor({
      slots: rows.flat().filter((slot) => !job.isVetted?.(slot)),
      state,
      buildId: job.buildId ?? '',
      limitMs: Math.max(budgetMs, MIN_BLOCKING_MS),
      cutsOff: mode !== 'background',
    }),
    exec: job.exec ?? children.exec,
    leftOver: new Map(),
    expiresAt: Infinity,
    renewsAt: Infinity,
    expireBy(epochMs) {
      if (epochMs < run.expiresAt) run.expiresAt = epochMs;
    },
    clock: () => now + Math.round(elapsedMs() - startedMs),
    signal() {
      controller ??= new AbortController();
      return controller.signal;
    },
    stopLoading() {
      children.killAll();
      controller?.abort();
    },
  };
  return run;
}
