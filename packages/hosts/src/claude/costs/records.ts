/** Reads a transcript from either end, since all that its cost needs is near one of them. */
import { closeSync, openSync, readSync } from 'node:fs';
import type { Fields } from '@statusline-kit/core';
import { fieldsIn } from '../transcript/values';

const NEWLINE = 0x0a;
const FIRST_BYTES = 16 * 1024;
const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_BYTES = 32 * 1024 * 1024;

/** No fields for a line that is damaged. `trim` drops a byte-order mark and a carriage return. */
export const recordIn = (line: Buffer): Fields => fieldsIn(line.toString().trim());

/** The lines between two offsets, from the first or from the last. One that is over the limit is left out. */
export function* linesOf(
  path: string,
  start: number,
  end: number,
  from: 'first' | 'last',
): Generator<Buffer> {
  const isBackward = from === 'last';
  const nextBreak = (bytes: Buffer): number =>
    isBackward ? bytes.lastIndexOf(NEWLINE) : bytes.indexOf(NEWLINE);
  const descriptor = openSync(path, 'r');
  // The pieces of a line that runs on past a chunk, in the order of reading.
  let pieces: Buffer[] = [];
  let heldBytes = 0;
  function hold(piece: Buffer): void {
    heldBytes += piece.length;
    if (heldBytes > MAX_LINE_BYTES) pieces = [];
    else pieces.push(piece);
  }
  function release(): Buffer {
    const line = (pieces.length === 1 && pieces[0]) || Buffer.concat(isBackward ? pieces.reverse() : pieces);
    [pieces, heldBytes] = [[], 0];
    return line;
  }
  try {
    for (let done = 0; done < end - start; ) {
      const length = Math.min(done === 0 ? FIRST_BYTES : CHUNK_BYTES, end - start - done);
      let rest = Buffer.allocUnsafe(length);
      if (readSync(descriptor, rest, 0, length, isBackward ? end - done - length : start + done) < length)
        return;
      done += length;
      for (let at = nextBreak(rest); at >= 0; at = nextBreak(rest)) {
        const [before, after] = [rest.subarray(0, at), rest.subarray(at + 1)];
        hold(isBackward ? after : before);
        rest = isBackward ? before : after;
        yield release();
      }
      hold(rest);
    }
    yield release();
  } finally {
    closeSync(descriptor);
  }
}
