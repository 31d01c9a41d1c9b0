import { closeSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import type { TranscriptFormat } from '../host';
import { hasCode } from '../state/attempt';

/** A transcript as it was when it was looked at: bytes appended since are left for the next reader. */
export interface TranscriptFile {
  format: TranscriptFormat;
  size: number;
  inode: number;
  /** Its change time, which no program can set back. */
  modifiedAt: number;
  /** The bytes from `start` up to `end`, or fewer if the file has been cut. */
  read(start: number, end: number): Buffer;
  /** The same, in memory that the next chunk uses again. Fresh pages would be a tenth of a first frame. */
  chunk(start: number, end: number): Buffer;
  close(): void;
}

/** `null` unless the path is a regular file: opening a FIFO would block. The first read opens it. */
export function openTranscriptFile(path: string, format: TranscriptFormat): TranscriptFile | null {
  let stats: Stats | undefined;
  try {
    stats = statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, 'EACCES', 'EPERM', 'EIO')) throw error;
  }
  if (!stats?.isFile()) return null;
  let descriptor: number | null = null;
  let reused: Buffer | undefined;

  function readInto(bytes: Buffer, start: number, end: number): Buffer {
    descriptor ??= openSync(path, 'r');
    return bytes.subarray(0, readSync(descriptor, bytes, 0, end - start, start));
  }

  return {
    format,
    size: stats.size,
    inode: stats.ino,
    modifiedAt: stats.ctimeMs,
    read: (start, end) => readInto(Buffer.allocUnsafe(end - start), start, end),
    chunk(start, end) {
      if (!reused || reused.length < end - start) reused = Buffer.allocUnsafe(end - start);
      return readInto(reused, start, end);
    },
    close() {
      if (descriptor !== null) closeSync(descriptor);
    },
  };
}
