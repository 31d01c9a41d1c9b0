import { openCheckpoints } from './checkpoint';
import type { LiveShelf } from './checkpoint-store';
import type { Job } from './cursor';
import { openTranscriptFile } from './file';
import { type Pass, passOver } from './pass';

/** Lets the frame out first, and gathers all the reducers that it found to be behind into one pass. */
const AFTER_FRAME_MS = 5;
/** A session can have hundreds of subagents' files to read. */
const FILES_AT_ONCE = 4;
/** How long a reducer that threw part-way is not made to read it all again. */
const RETRY_MS = 60_000;

interface Order {
  path: string;
  shelf: LiveShelf;
  jobs: Job[];
}

/** The reading that is too much for a frame. It goes on a chunk at a time, so that frames can come between. */
export interface Scans {
  /** Brings a job's checkpoint up to date. Resolves when that is over, well or badly. */
  catchUp(job: Job, path: string, shelf: LiveShelf): Promise<void>;
  isCatchingUp(job: Job): boolean;
  /** Throws what the job's reducer threw in a recent scan. */
  rethrow(job: Job): void;
  stop(): void;
}

function* scan({ path, shelf, jobs }: Order): Pass<void> {
  const file = openTranscriptFile(path);
  if (file === null) return;
  try {
    yield* passOver(file, jobs, {
      checkpoints: openCheckpoints(file, shelf, false),
      allowanceBytes: Infinity,
    });
  } finally {
    file.close();
  }
}

export function openScans(): Scans {
  const underWay = new Map<string, Promise<void>>();
  const failures = new Map<string, { error: unknown; at: number }>();
  const ordered: Order[] = [];
  const started: { order: Order; pass: Pass<void> }[] = [];
  let isStepping = false;

  function step(): void {
    for (const order of ordered.splice(0, FILES_AT_ONCE - started.length))
      started.push({ order, pass: scan(order) });
    const next = started.shift();
    isStepping = next !== undefined;
    if (!next) return;
    try {
      if (!next.pass.next().done) started.push(next);
      else for (const job of next.order.jobs) job.resolve(null);
    } catch (error) {
      for (const job of next.order.jobs) job.reject(error);
    }
    setImmediate(step);
  }

  function start(job: Job, path: string, shelf: LiveShelf): Promise<void> {
    const order = ordered.find((other) => other.path === path) ?? { path, shelf, jobs: [] };
    if (order.jobs.length === 0) ordered.push(order);
    if (!isStepping) setTimeout(step, AFTER_FRAME_MS);
    isStepping = true;
    return new Promise((resolve, reject) => order.jobs.push({ ...job, resolve, reject }))
      .catch((error) => failures.set(job.key, { error, at: performance.now() }))
      .then(() => void underWay.delete(job.key));
  }

  return {
    catchUp(job, path, shelf) {
      const done = underWay.get(job.key) ?? start(job, path, shelf);
      underWay.set(job.key, done);
      return done;
    },
    isCatchingUp: ({ key }) => underWay.has(key),
    rethrow({ key }) {
      const failure = failures.get(key);
      if (failure && performance.now() - failure.at < RETRY_MS) throw failure.error;
      failures.delete(key);
    },
    stop() {
      for (const { pass } of started) pass.return();
      const orders = [...ordered.splice(0), ...started.splice(0).map(({ order }) => order)];
      for (const job of orders.flatMap(({ jobs }) => jobs)) job.resolve(null);
    },
  };
}
