import { closeSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import type { TranscriptFormat } from '../host';
import { hasCode, tryTo } from '../state/attempt';

/** A file as it was when it was looked at: bytes appended since are left for the next reader. */
interface OpenFile {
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

export interface TranscriptFile extends OpenFile {
  format: TranscriptFormat;
}

/** `null` unless the path is a regular file: opening a FIFO would block. The first read opens it. */
function openFile(path: string): OpenFile | null {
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

export function openTranscriptFile(path: string, format: TranscriptFormat): TranscriptFile | null {
  const file = openFile(path);
  return file && Object.assign(file, { format });
}

/** Up to so many bytes at one end of a transcript. There are none when it cannot be read. */
export function readEnd(path: string, end: 'head' | 'tail', maxBytes: number): Buffer {
  let bytes: Buffer = Buffer.alloc(0);
  tryTo(() => {
    const file = openFile(path);
    if (!file) return;
    const length = Math.min(maxBytes, file.size);
    const start = end === 'head' ? 0 : file.size - length;
    try {
      bytes = file.read(start, start + length);
    } finally {
      file.close();
    }
  });
  return bytes;
}
