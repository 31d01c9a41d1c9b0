import { opensScope } from './boundary';
import type { Checkpoints } from './checkpoint';
import { type Cursor, type Job, placeCursors } from './cursor';
import type { TranscriptFile } from './file';
import { batchesOf, type Line } from './lines';

/** A scan that is killed loses no more than this. */
const SAVE_EVERY_BYTES = 16 * 1024 * 1024;

export interface PassOptions {
  checkpoints: Checkpoints;
  allowanceBytes: number;
}

function fold({ job: { reducer, supervise }, state: from, offset }: Cursor, lines: Line[]): unknown {
  return supervise(() => {
    let state = from;
    for (const { start, events } of lines) {
      if (start < offset) continue;
      for (const event of events) {
        state = reducer.step(opensScope(event, reducer.scope) ? reducer.initial() : state, event);
        if (state === undefined)
          throw new TypeError(`The step of reducer "${reducer.name}" must return the state`);
      }
    }
    return state;
  });
}

/** Acts on each cursor and returns those that did not throw. The others' jobs are rejected. */
function survivorsOf(cursors: Cursor[], act: (cursor: Cursor) => void): Cursor[] {
  return cursors.filter((cursor) => {
    try {
      act(cursor);
      return true;
    } catch (error) {
      cursor.job.reject(error);
      return false;
    }
  });
}

/** Brings every job that can afford it to the end of the file, reading each line once. Returns the bytes read. */
export function runPass(file: TranscriptFile, jobs: Job[], options: PassOptions): number {
  const { checkpoints, allowanceBytes } = options;
  let cursors = placeCursors(file, jobs, checkpoints, allowanceBytes);
  const started = new Set(cursors.filter((cursor) => cursor.saved === null));
  const from = Math.min(file.size, ...cursors.map((cursor) => cursor.offset));

  function save(cursor: Cursor, seen: number): void {
    cursor.saved = { state: cursor.state, offset: cursor.offset, seen };
    checkpoints.save(cursor.job, cursor.saved);
  }

  let unended: Line[] = [];
  for (const { lines, end, isFinal } of batchesOf(file, from)) {
    if (!isFinal) unended = lines.filter((line) => line.events.length > 0);
    if (!isFinal || cursors.length === 0) break;
    cursors = survivorsOf(cursors, (cursor) => {
      if (cursor.offset >= end) return;
      cursor.state = fold(cursor, lines);
      cursor.offset = end;
      if (end - (cursor.saved?.offset ?? from) >= SAVE_EVERY_BYTES) save(cursor, end);
    });
  }

  survivorsOf(cursors, (cursor) => {
    // The checkpoint is on disk before the unended line or the segment can change its state.
    if (file.size > (cursor.saved?.seen ?? 0)) save(cursor, file.size);
    const state = unended.length > 0 ? fold(cursor, unended) : cursor.state;
    // As JSON when just built, so that a reducer that keeps a Map fails on its first run, not its second.
    cursor.job.resolve({
      state: started.has(cursor) ? JSON.parse(JSON.stringify(state)) : state,
      partial: false,
    });
  });
  return file.size - from;
}
