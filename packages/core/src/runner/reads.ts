/** One rule for freshness: what a pure `load` or `render` gave holds until something that it read has changed. */
import { isFields } from '../api/fields';
import type { Input } from '../api/input';
import { hasChanged, type Watched, watchAlso } from '../state/files';

export interface Reads {
  files: Watched;
  /** The fields of the input, each as its JSON. */
  fields: Map<string, string | undefined>;
  /** The stretch of the clock in which the result holds. */
  from: number;
  until: number;
}

/** The world at one moment. It remembers what it has looked at, so that many checks cost as much as one. */
export interface Moment {
  input: Input;
  now: number;
  stamps: Watched;
  fields: Reads['fields'];
}

export function momentOf(input: Input, now: number): Moment {
  return { input, now, stamps: new Map(), fields: new Map() };
}

/** A field is named by its path, of one or two keys. */
function fieldOf({ input, fields }: Moment, path: string): string | undefined {
  if (!fields.has(path)) {
    const [group = '', key] = path.split('\0');
    fields.set(path, JSON.stringify(key === undefined ? input[group] : Object(input[group])[key]));
  }
  return fields.get(path);
}

export function newReads({ now }: Moment, ttlMs: number): Reads {
  return { files: new Map(), fields: new Map(), from: now, until: now + ttlMs };
}

export function holdsUntil(reads: Reads, time: number): void {
  reads.until = Math.min(reads.until, time);
}

/** The clock, for a result that then holds at that instant alone. */
export function readClock(reads: Reads): number {
  holdsUntil(reads, reads.from + 1);
  return reads.from;
}

/** For what no check can follow, such as a program's output: the result is used once. */
export function readUncheckable(reads: Reads): void {
  holdsUntil(reads, -Infinity);
}

/** Tells of each key that is read, and of any other look at the object. */
function observed<T extends object>(
  target: T,
  get: (key: string, value: unknown) => unknown,
  onOther: () => void,
): T {
  function seen<Answer>(answer: Answer): Answer {
    onOther();
    return answer;
  }
  return new Proxy(target, {
    get: (_, key) =>
      typeof key === 'string' ? get(key, Reflect.get(target, key)) : Reflect.get(target, key),
    has: (_, key) => seen(key in target),
    ownKeys: () => seen(Reflect.ownKeys(target)),
    getOwnPropertyDescriptor: (_, key) => seen(Reflect.getOwnPropertyDescriptor(target, key)),
  });
}

/** `input`, which is the moment's or a copy of it. Each field that is read is noted, since some tick and most do not. */
export function readInput(reads: Reads, moment: Moment, input: Input): Input {
  function noted(path: string, value?: unknown): unknown {
    reads.fields.set(path, fieldOf(moment, path));
    return value;
  }
  const groupOf = (name: string, value: unknown): unknown =>
    isFields(value)
      ? observed(
          value,
          (key, inner) => noted(`${name}\0${key}`, inner),
          () => noted(name),
        )
      : noted(name, value);
  return observed(input, groupOf, () => readUncheckable(reads));
}

/** Makes `reads` depend on all that `other` does. */
export function readAlso(reads: Reads, other: Reads): void {
  watchAlso(reads.files, other.files);
  for (const [name, json] of other.fields) reads.fields.set(name, json);
  holdsUntil(reads, other.until);
}

export function stillHolds(reads: Reads, moment: Moment): boolean {
  if (moment.now < reads.from || moment.now >= reads.until) return false;
  for (const [name, json] of reads.fields) if (json !== fieldOf(moment, name)) return false;
  return !hasChanged(reads.files, moment.stamps);
}
