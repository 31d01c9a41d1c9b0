import type { Reducer, TranscriptEvent } from '../api/transcript';
import type { BoundedScope, TranscriptFormat } from '../host';
import type { TranscriptFile } from './file';
import { CHUNK_BYTES, lineBetween, NEWLINE, parseLine } from './lines';
import type { Pass } from './pass';

type Scope = Reducer<unknown>['scope'];

export function opensScope(event: TranscriptEvent | undefined, scope: Scope): boolean {
  if (scope === 'message') return event?.type === 'message' && !event.isSubagent && !event.followsUsage;
  return scope !== 'session' && event?.type === (scope === 'turn' ? 'turn-start' : 'compaction');
}

function isBoundary(line: Buffer, scope: BoundedScope, format: TranscriptFormat): boolean {
  const isCandidate = line.includes(format.marks[scope]) && !line.includes(format.marks.never);
  return isCandidate && opensScope(parseLine(line.toString(), format)[0], scope);
}

/** Where the last boundary starts in a run of whole lines. */
function lastBoundaryIn(lines: Buffer, scope: BoundedScope, format: TranscriptFormat): number | null {
  for (let hit = lines.lastIndexOf(format.marks[scope]); hit >= 0; ) {
    const start = lines.lastIndexOf(NEWLINE, hit) + 1;
    const line = lines.subarray(start, lines.indexOf(NEWLINE, hit));
    if (isBoundary(line, scope, format)) return start;
    hit = lines.subarray(0, start).lastIndexOf(format.marks[scope]);
  }
  return null;
}

/**
 * The offset of the last ended line after `floor` that opens the scope. Passing over a boundary would cost time
 * but not truth, because the forward pass starts afresh at each one that it meets.
 */
export function* findBoundary(file: TranscriptFile, scope: BoundedScope, floor: number): Pass<number | null> {
  /** The end of the line that runs on past the chunk in hand. */
  let straddlerEnd: number | null = null;
  for (let end = file.size; end > floor; end -= CHUNK_BYTES) {
    if (end < file.size) yield;
    const start = Math.max(floor, end - CHUNK_BYTES);
    const chunk = file.chunk(start, end);
    const first = chunk.indexOf(NEWLINE) + 1;
    if (first === 0) continue;
    const last = chunk.lastIndexOf(NEWLINE) + 1;
    const straddler = straddlerEnd === null ? null : lineBetween(file, start + last, straddlerEnd);
    if (straddler && isBoundary(straddler, scope, file.format)) return start + last;
    const found = lastBoundaryIn(chunk.subarray(first, last), scope, file.format);
    if (found !== null) return start + first + found;
    straddlerEnd = start + first;
  }
  return null;
}
