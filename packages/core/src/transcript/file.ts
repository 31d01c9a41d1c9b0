import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { hasCode } from '../state/write';

/** A transcript as it was when it was looked at: bytes appended since are left for the next reader. */
export interface TranscriptFile {
  size: number;
  inode: number;
  modifiedAt: number;
  /** The bytes from `start` up to `end`, or fewer if the file has been cut. */
  read(start: number, end: number): Buffer;
  close(): void;
}

/** `null` unless the path is a regular file: opening a FIFO would block. The first read opens it. */
export function openTranscriptFile(path: string): TranscriptFile | null {
  let stats: ReturnType<typeof statSync>;
  try {
    stats = statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, 'EACCES', 'EPERM', 'EIO')) throw error;
  }
  if (!stats?.isFile()) return null;
  let descriptor: number | null = null;
  return {
    size: Number(stats.size),
    inode: Number(stats.ino),
    modifiedAt: Number(stats.mtimeMs),
    read(start, end) {
      descriptor ??= openSync(path, 'r');
      const bytes = Buffer.allocUnsafe(end - start);
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
    },
    close() {
      if (descriptor !== null) closeSync(descriptor);
    },
  };
}
