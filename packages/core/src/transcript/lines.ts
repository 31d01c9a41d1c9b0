import { isFields } from '../api/fields';
import type { TranscriptEvent } from '../api/transcript';
import type { TranscriptFormat } from '../host';
import type { TranscriptFile } from './file';

export const NEWLINE = 0x0a;
export const CHUNK_BYTES = 256 * 1024;
/** Most lines are shorter. */
const LINE_BYTES = 8 * 1024;
/** A longer line is passed over without being held in memory. The longest seen in real sessions is 2.6 MB. */
export const MAX_LINE_BYTES = 32 * 1024 * 1024;

export interface Line {
  start: number;
  events: TranscriptEvent[];
}

export interface Batch {
  lines: Line[];
  end: number;
  /** False for a last line with no line end. If it is whole JSON it counts, but it will be read again. */
  isFinal: boolean;
}

/** The events of one line: none when it is blank, damaged or not yet complete. */
export function parseLine(line: string, format: TranscriptFormat): TranscriptEvent[] {
  // `trim` also drops a byte-order mark and a carriage return.
  const json = line.trim();
  if (!json.endsWith('}')) return [];
  let record: unknown;
  try {
    record = JSON.parse(json);
  } catch {
    return [];
  }
  return isFields(record) ? format.eventsOf(record) : [];
}

/** The offset just past the first line end at or after `from`. */
function nextLineStart(file: TranscriptFile, from: number, stride = CHUNK_BYTES): number | null {
  for (let start = from; start < file.size; start += stride) {
    const index = file.chunk(start, Math.min(start + stride, file.size)).indexOf(NEWLINE);
    if (index >= 0) return start + index + 1;
  }
  return null;
}

/** The one line that lies between two offsets, or no bytes if it is over the limit. */
export function lineBetween(file: TranscriptFile, start: number, end: number): Buffer {
  return end - start > MAX_LINE_BYTES ? Buffer.alloc(0) : file.read(start, end);
}

/** The events of the line that begins at `start`. */
export function eventsAt(file: TranscriptFile, start: number): TranscriptEvent[] {
  const end = nextLineStart(file, start, LINE_BYTES) ?? file.size;
  return parseLine(lineBetween(file, start, end).toString(), file.format);
}

function wholeLines(chunk: Buffer, offset: number, format: TranscriptFormat): Batch {
  const lines: Line[] = [];
  let start = 0;
  for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
    lines.push({ start: offset + start, events: parseLine(chunk.toString('utf8', start, end), format) });
    start = end + 1;
  }
  return { lines, end: offset + start, isFinal: true };
}

/** The lines from `from` to the end of the file, a chunk or one long line at a time. */
export function* batchesOf(file: TranscriptFile, from: number): Generator<Batch> {
  for (let start = from; start < file.size; ) {
    const chunkEnd = Math.min(start + CHUNK_BYTES, file.size);
    let batch = wholeLines(file.chunk(start, chunkEnd), start, file.format);
    if (batch.lines.length === 0) {
      const next = nextLineStart(file, chunkEnd);
      const end = next ?? file.size;
      const events = parseLine(lineBetween(file, start, end).toString(), file.format);
      batch = { lines: [{ start, events }], end, isFinal: next !== null };
    }
    yield batch;
    start = batch.end;
  }
}
