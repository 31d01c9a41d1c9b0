import type { TranscriptFormat } from '../host';
import { openCheckpoints } from './checkpoint';
import type { SessionCheckpoints } from './checkpoint-store';
import type { ReadRequest } from './cursor';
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
  saved: SessionCheckpoints;
  requests: ReadRequest[];
}

/** The reading that is too much for a frame. It goes on a chunk at a time, so that frames can come between. */
export interface Scans {
  /** Brings a request's checkpoint up to date. Resolves when that is over, well or badly. */
  catchUp(request: ReadRequest, path: string, saved: SessionCheckpoints): Promise<void>;
  isCatchingUp(request: ReadRequest): boolean;
  /** Throws what the request's reducer threw in a recent scan. */
  rethrow(request: ReadRequest): void;
  stop(): void;
}

function* scan({ path, saved, requests }: Order, format: TranscriptFormat): Pass<void> {
  const file = openTranscriptFile(path, format);
  if (file === null) return;
  try {
    yield* passOver(file, requests, {
      checkpoints: openCheckpoints(file, saved, false),
      allowance: { bytes: Infinity, afreshBytes: Infinity },
    });
  } finally {
    file.close();
  }
}

export function openScans(format: TranscriptFormat): Scans {
  const underWay = new Map<string, Promise<void>>();
  const failures = new Map<string, { error: unknown; at: number }>();
  const ordered: Order[] = [];
  const started: { order: Order; pass: Pass<void> }[] = [];
  let isStepping = false;

  function step(): void {
    for (const order of ordered.splice(0, FILES_AT_ONCE - started.length))
      started.push({ order, pass: scan(order, format) });
    const next = started.shift();
    isStepping = next !== undefined;
    if (!next) return;
    try {
      if (!next.pass.next().done) started.push(next);
      else for (const request of next.order.requests) request.resolve(null);
    } catch (error) {
      for (const request of next.order.requests) request.reject(error);
    }
    setImmediate(step);
  }

  function start(request: ReadRequest, path: string, saved: SessionCheckpoints): Promise<void> {
    const order = ordered.find((other) => other.path === path) ?? { path, saved, requests: [] };
    if (order.requests.length === 0) ordered.push(order);
    if (!isStepping) setTimeout(step, AFTER_FRAME_MS);
    isStepping = true;
    return new Promise((resolve, reject) => order.requests.push({ ...request, resolve, reject }))
      .catch((error) => failures.set(request.key, { error, at: performance.now() }))
      .then(() => void underWay.delete(request.key));
  }

  return {
    catchUp(request, path, saved) {
      const done = underWay.get(request.key) ?? start(request, path, saved);
      underWay.set(request.key, done);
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
      for (const request of orders.flatMap(({ requests }) => requests)) request.resolve(null);
    },
  };
}
