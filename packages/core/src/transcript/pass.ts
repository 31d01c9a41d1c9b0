import { opensScope } from './boundary';
import type { Checkpoints } from './checkpoint';
import { type Allowance, type Cursor, placeCursors, type ReadRequest } from './cursor';
import type { TranscriptFile } from './file';
import { batchesOf, type Line } from './lines';
import { notePlaces } from './quotes';

/** A reducer that is this much further behind than the others gets a pass of its own, after theirs. */
const FAR_BEHIND_BYTES = 4 * 1024 * 1024;

/** Reading that pauses after each chunk, so that its caller can choose to let other work run. */
export type Pass<Result> = Generator<void, Result, void>;

export interface PassOptions {
  checkpoints: Checkpoints;
  allowance: Allowance;
}

function copyOf(state: unknown): unknown {
  return JSON.parse(JSON.stringify(state));
}

function fold(
  { request: { reducer, supervise, lend }, offset }: Cursor,
  from: unknown,
  lines: Line[],
): unknown {
  return supervise(() => {
    let state = from;
    for (const { start, events } of lines) {
      if (start < offset) continue;
      for (const event of events) {
        state = reducer.step(opensScope(event, reducer.scope) ? reducer.initial() : state, lend(event));
        if (state === undefined)
          throw new TypeError(`The step of reducer "${reducer.name}" must return the state`);
      }
    }
    return state;
  });
}

/** Acts on each cursor and returns those that did not throw. The others' requests are rejected. */
function survivorsOf(cursors: Cursor[], checkpoints: Checkpoints, act: (cursor: Cursor) => void): Cursor[] {
  return cursors.filter((cursor) => {
    try {
      act(cursor);
      return true;
    } catch (error) {
      // A step may have changed the state before it threw.
      checkpoints.revert(cursor.request);
      cursor.request.reject(error);
      return false;
    }
  });
}

function* readToEnd(
  file: TranscriptFile,
  group: Cursor[],
  from: number,
  checkpoints: Checkpoints,
): Pass<void> {
  let cursors = group;
  let unended: Line[] = [];
  for (const { lines, end, isFinal } of batchesOf(file, from)) {
    if (!isFinal) unended = lines.filter((line) => line.events.length > 0);
    if (!isFinal || cursors.length === 0) break;
    cursors = survivorsOf(cursors, checkpoints, (cursor) => {
      if (cursor.offset >= end) return;
      const { request, places } = cursor;
      const state = fold(cursor, cursor.state, lines);
      if (request.reducer.quotes) request.supervise(() => notePlaces(places, lines, request.reducer, state));
      cursor.state = state;
      cursor.offset = end;
      checkpoints.save(request, { state, places, offset: end, seen: end });
    });
    if (end < file.size) yield;
  }

  survivorsOf(cursors, checkpoints, (cursor) => {
    const { request, places, offset, saved } = cursor;
    // As JSON when just built, so that a reducer that keeps a Map fails on its first run, not after a restart.
    const state = saved ? cursor.state : copyOf(cursor.state);
    if (!saved || (offset < file.size && saved.seen < file.size))
      checkpoints.save(request, { state, places, offset, seen: file.size });
    // A last line with no end will be read again, so the checkpoint must not have it.
    request.resolve({
      state: unended.length > 0 ? fold(cursor, copyOf(state), unended) : state,
      partial: false,
    });
  });
}

/** Brings every request that can afford it to the end of the file. Gives the bytes that the longest way took. */
export function* passOver(file: TranscriptFile, requests: ReadRequest[], options: PassOptions): Pass<number> {
  const { checkpoints, allowance } = options;
  const cursors = yield* placeCursors(file, requests, checkpoints, allowance);
  cursors.sort((a, b) => b.offset - a.offset);
  const bytes = file.size - (cursors.at(-1)?.offset ?? file.size);
  let group: Cursor[] = [];
  for (const [index, cursor] of cursors.entries()) {
    group.push(cursor);
    if (cursor.offset - (cursors[index + 1]?.offset ?? -Infinity) < FAR_BEHIND_BYTES) continue;
    yield* readToEnd(file, group, cursor.offset, checkpoints);
    group = [];
  }
  return bytes;
}
