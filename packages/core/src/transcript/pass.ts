import type { Reduced, Reducer } from '../api/transcript';
import type { Shelf } from '../state/shelf';
import { type BoundedScope, findBoundary, opensScope } from './boundary';
import { type Checkpoint, rulesOf, samplerOf } from './checkpoint';
import type { TranscriptFile } from './file';
import { batchesOf, CHUNK_BYTES, type Line } from './lines';

/** A scan that is killed loses no more than this. */
const SAVE_EVERY_BYTES = 16 * 1024 * 1024;

/** One reducer's request for one file. */
export interface Job<State = unknown> {
  /** Names its checkpoint on the shelf. */
  key: string;
  reducer: Reducer<State>;
  supervise<T>(run: () => T): T;
  /** `null` when there is no such file. */
  resolve(result: Reduced<State> | null): void;
  reject(error: unknown): void;
}

export interface PassOptions {
  shelf: Shelf;
  /** A job that starts further than this from the end is left as it is, and is partial. */
  allowanceBytes: number;
  /** Takes a file of the same size and time as unchanged, without opening it. */
  trustsFileTimes: boolean;
}

/** A job on its way through the file. */
interface Cursor {
  job: Job;
  state: unknown;
  offset: number;
  /** How far the checkpoint on the shelf reaches, or where the job started if it has none. */
  saved: Pick<Checkpoint, 'offset' | 'seen'>;
}

function fold({ reducer }: Job, from: unknown, lines: Line[]): unknown {
  let state = from;
  for (const { events } of lines) {
    for (const event of events) {
      state = reducer.step(opensScope(event, reducer.scope) ? reducer.initial() : state, event);
      if (state === undefined)
        throw new TypeError(`The step of reducer "${reducer.name}" must return the state`);
    }
  }
  return state;
}

/** Brings every job that can afford it to the end of the file, reading each line once. Returns the bytes read. */
export function runPass(file: TranscriptFile, jobs: Job[], options: PassOptions): number {
  const { shelf, allowanceBytes } = options;
  const sampleAt = samplerOf(file);
  const boundaries = new Map<string, number | null>();
  const earliest = Math.max(0, file.size - allowanceBytes);

  function checkpointOf({ key, reducer }: Job): Checkpoint | null {
    const saved = shelf.get<Checkpoint>(key);
    if (saved?.rules !== rulesOf(reducer) || saved.inode !== file.inode || saved.seen > file.size)
      return null;
    if (saved.seen === file.size) {
      const isUntouched = saved.modifiedAt === file.modifiedAt;
      if (isUntouched && options.trustsFileTimes) return saved;
      // Written to, yet no longer. The samples miss a change in the middle, so read again if that is cheap.
      if (!isUntouched && file.size <= CHUNK_BYTES) return null;
    }
    return saved.sample === sampleAt(saved.offset) ? saved : null;
  }

  function boundaryAfter(scope: BoundedScope, offset: number): number | null {
    const floor = Math.max(offset, earliest - 1);
    const search = `${scope} ${floor}`;
    if (!boundaries.has(search)) boundaries.set(search, findBoundary(file, scope, floor));
    return boundaries.get(search) ?? null;
  }

  /** Where the job starts, or `null` after answering it as partial. */
  function place(job: Job): Cursor | null {
    const { scope } = job.reducer;
    const saved = checkpointOf(job);
    const isNear =
      saved !== null &&
      (saved.seen === file.size || file.size - saved.offset <= Math.min(CHUNK_BYTES, allowanceBytes));
    const boundary = scope === 'session' || isNear ? null : boundaryAfter(scope, saved?.offset ?? 0);
    const offset = boundary ?? saved?.offset ?? 0;
    const resumed = boundary === null ? saved : null;
    const state = resumed ? resumed.state : job.supervise(() => job.reducer.initial());
    if (isNear || offset >= earliest)
      return { job, state, offset, saved: resumed ?? { offset, seen: offset } };
    job.resolve({ state, partial: true });
    return null;
  }

  function save(cursor: Cursor, seen: number): void {
    const { job, offset, state, saved } = cursor;
    if (offset === saved.offset && seen <= saved.seen) return;
    const { inode, modifiedAt } = file;
    const rules = rulesOf(job.reducer);
    const checkpoint: Checkpoint = {
      rules,
      offset,
      seen,
      inode,
      modifiedAt,
      sample: sampleAt(offset),
      state,
    };
    shelf.set(job.key, checkpoint);
    cursor.saved = checkpoint;
  }

  let cursors: Cursor[] = [];
  /** A job that throws is rejected and drops out; the others go on. */
  function forEachCursor(act: (cursor: Cursor) => void): void {
    cursors = cursors.filter((cursor) => {
      try {
        act(cursor);
        return true;
      } catch (error) {
        cursor.job.reject(error);
        return false;
      }
    });
  }

  for (const job of jobs) {
    try {
      const cursor = place(job);
      if (cursor) cursors.push(cursor);
    } catch (error) {
      job.reject(error);
    }
  }

  const from = Math.min(file.size, ...cursors.map((cursor) => cursor.offset));
  let unended: Line[] = [];
  for (const { lines, end, isFinal } of batchesOf(file, from)) {
    if (!isFinal) unended = lines.filter((line) => line.events.length > 0);
    if (!isFinal || cursors.length === 0) break;
    forEachCursor((cursor) => {
      if (cursor.offset >= end) return;
      const { job, state, offset } = cursor;
      const unread = lines.filter((line) => line.start >= offset);
      cursor.state = job.supervise(() => fold(job, state, unread));
      cursor.offset = end;
      if (end - cursor.saved.offset >= SAVE_EVERY_BYTES) save(cursor, end);
    });
  }

  // A checkpoint is on disk before the unended line or the segment can change its state.
  forEachCursor((cursor) => {
    save(cursor, file.size);
    const { job } = cursor;
    const state = unended.length > 0 ? job.supervise(() => fold(job, cursor.state, unended)) : cursor.state;
    // As JSON even when it was just built, so that a reducer that keeps a Map fails on its first run, not its second.
    job.resolve({ state: from < file.size ? JSON.parse(JSON.stringify(state)) : state, partial: false });
  });
  return file.size - from;
}
