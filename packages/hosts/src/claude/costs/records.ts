/** Finds records in a transcript by bytes that their lines hold, so that few lines are read and fewer are parsed. */
import { closeSync, openSync, readSync } from 'node:fs';
import type { Fields } from '@statusline-kit/core';
import { fieldsIn } from '../../records/values';
import type { SessionFile } from '../transcript/projects';

const NEWLINE = Buffer.from('\n');
const FIRST_BYTES = 4 * 1024;
const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_BYTES = 32 * 1024 * 1024;

/** A kind of record: bytes that each such line holds, and what it says. `read` gives `null` for any other record. */
export interface Kind<Value> {
  mark: Buffer;
  read(record: Fields): Value | null;
}

/** What a line says, and where it is in the file. */
export interface Found<Value> {
  value: Value;
  start: number;
  end: number;
}

/** Each finds one record between two offsets. */
export interface Records {
  first<Value>(kind: Kind<Value>, from?: number, to?: number): Found<Value> | null;
  last<Value>(kind: Kind<Value>, from?: number, to?: number): Found<Value> | null;
}

/** For one file at a time. Fresh memory for each would take longer than the reading. */
let chunk: Buffer | undefined;

export function withRecords<Result>({ path, size }: SessionFile, use: (records: Records) => Result): Result {
  const descriptor = openSync(path, 'r');
  /** The part of the file that `chunk` holds. */
  let heldFrom = 0;
  let heldTo = 0;

  function bytesOf(from: number, to: number): Buffer {
    chunk ??= Buffer.allocUnsafe(CHUNK_BYTES);
    if (from >= heldFrom && to <= heldTo) return chunk.subarray(from - heldFrom, to - heldFrom);
    const bytes = to - from > CHUNK_BYTES ? Buffer.allocUnsafe(to - from) : chunk;
    const length = readSync(descriptor, bytes, 0, to - from, from);
    if (bytes === chunk) {
      heldFrom = from;
      heldTo = from + length;
    }
    return bytes.subarray(0, length);
  }

  function indexOf(mark: Buffer, from: number, to: number): number {
    for (let start = from, length = FIRST_BYTES; ; length = Math.min(4 * length, CHUNK_BYTES)) {
      const end = Math.min(to, start >= heldFrom && start + mark.length <= heldTo ? heldTo : start + length);
      const hit = start < end ? bytesOf(start, end).indexOf(mark) : -1;
      if (hit >= 0) return start + hit;
      if (end === to) return -1;
      start = end - mark.length + 1;
    }
  }

  function lastIndexOf(mark: Buffer, from: number, to: number): number {
    for (let end = to, length = FIRST_BYTES; ; length = Math.min(4 * length, CHUNK_BYTES)) {
      const start = Math.max(from, end <= heldTo && end - mark.length >= heldFrom ? heldFrom : end - length);
      const hit = start < end ? bytesOf(start, end).lastIndexOf(mark) : -1;
      if (hit >= 0) return start + hit;
      if (start === from) return -1;
      end = start + mark.length - 1;
    }
  }

  function lineAt<Value>(offset: number, kind: Kind<Value>): Found<Value | null> {
    const start = lastIndexOf(NEWLINE, 0, offset) + 1;
    const end = indexOf(NEWLINE, offset, size) + 1 || size;
    // `trim` also drops a byte-order mark and a carriage return.
    const text = end - start > MAX_LINE_BYTES ? '' : bytesOf(start, end).toString().trim();
    return { value: kind.read(fieldsIn(text)), start, end };
  }

  try {
    return use({
      first(kind, from = 0, to = size) {
        for (let hit = indexOf(kind.mark, from, to); hit >= 0; ) {
          const { value, start, end } = lineAt(hit, kind);
          if (value !== null) return { value, start, end };
          hit = indexOf(kind.mark, end, to);
        }
        return null;
      },
      last(kind, from = 0, to = size) {
        for (let hit = lastIndexOf(kind.mark, from, to); hit >= 0; ) {
          const { value, start, end } = lineAt(hit, kind);
          if (value !== null) return { value, start, end };
          hit = lastIndexOf(kind.mark, from, start);
        }
        return null;
      },
    });
  } finally {
    closeSync(descriptor);
  }
}
