import { fingerprint } from '../state/fingerprint';
import type { TranscriptFile } from './file';

/** Raise it when a record comes to give other events: every saved state is then rebuilt. */
const EVENTS_VERSION = 1;
const SAMPLE_BYTES = 1024;

/** A reducer's state after the lines before `offset`, and enough about the file to know it again. */
export interface Checkpoint {
  /** The versions and the scope that the state was built under. */
  rules: string;
  offset: number;
  /** How far the file was looked at. It is past `offset` when the last line had no end. */
  seen: number;
  inode: number;
  modifiedAt: number;
  /** Of the file's first bytes and those just before `offset`. */
  sample: string;
  state: unknown;
}

export function rulesOf(reducer: { version: number; scope: string }): string {
  return `${EVENTS_VERSION} ${reducer.version} ${reducer.scope}`;
}

/** Gives the file's sample at an offset. Reducers that are caught up share one, so each is worked out once. */
export function samplerOf(file: TranscriptFile): (offset: number) => string {
  const hashes = new Map<string, string>();
  function hash(start: number, end: number): string {
    const range = `${start} ${end}`;
    const value = hashes.get(range) ?? fingerprint(file.read(start, end).toString('latin1'));
    hashes.set(range, value);
    return value;
  }
  return (offset) =>
    hash(0, Math.min(offset, SAMPLE_BYTES)) + hash(Math.max(0, offset - SAMPLE_BYTES), offset);
}
