import { join } from 'node:path';
import { isFields } from '../api/fields';
import { type DiskCache, openDiskCache } from '../state/disk-cache';

/** Other programs use the same folder. */
const KEY = 'statusline-kit-errors';
const KEPT_ERRORS = 10;
const MAX_TEXT = 4000;
const REPEAT_AFTER_MS = 60_000;

/** The name that an error is recorded under when it is no segment's. */
export const FRAMEWORK = 'statusline';

export interface Failure {
  message: string;
  stack: string | null;
}

export interface RecordedError extends Failure {
  /** The segment's name, or `FRAMEWORK`. */
  name: string;
  at: number;
  /** The engine that met it. */
  pid: number;
}

/** Anything can be thrown, and an error from another realm is no `instanceof Error`. */
export function messageOf(error: unknown): string {
  return String(isFields(error) && 'message' in error ? error.message : error);
}

/** An error as JSON of a bounded size. */
export function describeFailure(error: unknown): Failure {
  const { message, stack } = isFields(error) ? error : { message: String(error), stack: null };
  return {
    message:
      typeof message === 'string' ? message.slice(0, MAX_TEXT) : 'threw something that is not an error',
    stack: typeof stack === 'string' ? stack.slice(0, MAX_TEXT) : null,
  };
}

function errorCache(state: string): DiskCache {
  return openDiskCache(join(state, 'cache'));
}

/** The last errors of segments, newest first. */
export function readErrors(state: string): RecordedError[] {
  return errorCache(state).get<RecordedError[]>(KEY) ?? [];
}

/** Keeps an error for `doctor`. One that repeats on every refresh is written once a minute. */
export function recordError(state: string, name: string, error: unknown): void {
  const entry: RecordedError = { name, at: Date.now(), pid: process.pid, ...describeFailure(error) };
  const isSame = (other: RecordedError): boolean => other.name === name && other.message === entry.message;
  const earlier = readErrors(state);
  if (earlier.some((other) => isSame(other) && entry.at - other.at < REPEAT_AFTER_MS)) return;
  errorCache(state).set(KEY, [entry, ...earlier.filter((other) => !isSame(other))].slice(0, KEPT_ERRORS));
}
