import type { Reduced, Reducer } from '../api/transcript';
import type { BoundedScope } from '../host';
import { findBoundary } from './boundary';
import type { Checkpoint, Checkpoints } from './checkpoint';
import type { TranscriptFile } from './file';
import { CHUNK_BYTES } from './lines';
import type { Pass } from './pass';
import type { Places } from './quotes';

/** One reducer's request for one file. */
export interface ReadRequest<State = unknown> {
  /** Names its checkpoint. */
  key: string;
  reducer: Reducer<State>;
  /** With no checkpoint, it starts at the latest turn, whatever its scope. */
  skipsEarlierTurns: boolean;
  supervise<T>(run: () => T): T;
  /** Makes an event, which other reducers get too, safe to give it. */
  lend<T>(event: T): T;
  /** `null` when there is no such file. */
  resolve(result: Reduced<State> | null): void;
  reject(error: unknown): void;
}

/** How much of a file one pass may parse. */
export interface Allowance {
  bytes: number;
  /** The same for a reducer that has no checkpoint, and wants more than the latest turn. */
  afreshBytes: number;
}

/** A request on its way through the file. */
export interface Cursor {
  request: ReadRequest;
  state: unknown;
  places: Places;
  offset: number;
  /** Its checkpoint, if that is still of use. */
  saved: Checkpoint | null;
}

/**
 * Starts each request as near to the end as it can: at its checkpoint, or at the last boundary of its scope.
 * One that would still have more than the allowance to read is answered as partial, and gets no cursor.
 */
export function* placeCursors(
  file: TranscriptFile,
  requests: ReadRequest[],
  checkpoints: Checkpoints,
  allowance: Allowance,
): Pass<Cursor[]> {
  const boundaries = new Map<string, number | null>();

  function* boundaryAfter(scope: BoundedScope, floor: number): Pass<number | null> {
    const search = `${scope} ${floor}`;
    if (!boundaries.has(search)) boundaries.set(search, yield* findBoundary(file, scope, floor));
    return boundaries.get(search) ?? null;
  }

  /** A checkpoint that has seen the whole file has at most an unended line left, which no scan can help with. */
  function isNear({ offset, seen }: Checkpoint): boolean {
    return seen === file.size || file.size - offset <= Math.min(allowance.bytes, CHUNK_BYTES);
  }

  function* place(request: ReadRequest): Pass<Cursor | null> {
    const { reducer } = request;
    const checkpoint = checkpoints.load(request);
    if (checkpoint && isNear(checkpoint)) {
      const { state, places, offset } = checkpoint;
      return { request, state, places, offset, saved: checkpoint };
    }
    const scope = request.skipsEarlierTurns && !checkpoint ? 'turn' : reducer.scope;
    const canWait = !checkpoint && (scope === 'session' || scope === 'context');
    const earliest = Math.max(0, file.size - (canWait ? allowance.afreshBytes : allowance.bytes));
    const floor = Math.max(checkpoint?.offset ?? 0, earliest - 1);
    const boundary = scope === 'session' ? null : yield* boundaryAfter(scope, floor);
    const saved = boundary === null ? checkpoint : null;
    const offset = boundary ?? saved?.offset ?? 0;
    const state = saved ? saved.state : request.supervise(() => reducer.initial());
    if (offset >= earliest) return { request, state, places: saved?.places ?? new Map(), offset, saved };
    request.resolve({ state, partial: true });
    return null;
  }

  const cursors: Cursor[] = [];
  for (const request of requests) {
    try {
      const cursor = yield* place(request);
      if (cursor) cursors.push(cursor);
    } catch (error) {
      request.reject(error);
    }
  }
  return cursors;
}
