import type { Context } from '@statusline-kit/core';
import { add, type Counts, noTokens, usageReducer } from './usage';

/** A file or folder as it was when it was last looked at. */
export type Stamp = [path: string, size: number, modifiedAt: number];

/** A subagent's file with its tokens. */
export type Entry = [...Stamp, ...Counts];

/** Stands for the size while a file is only partly counted, so that it looks changed until it is done. */
const UNFINISHED = -1;

function isRow(value: unknown, length: number): boolean {
  return Array.isArray(value) && value.length === length && typeof value.at(-1) === 'number';
}

export const isStamp = (value: unknown): value is Stamp => isRow(value, 3);
export const isEntry = (value: unknown): value is Entry => isRow(value, 7);
export const isCounts = (value: unknown): value is Counts => isRow(value, 4);
export const isUnfinished = (entry: Entry): boolean => entry[1] === UNFINISHED;

export function stampOf(path: string, { files }: Context): Stamp {
  const info = files.stat(path);
  return [path, info?.size ?? 0, info?.modifiedAt ?? 0];
}

export function isSame(stamp: Stamp, known: Stamp | Entry | undefined): boolean {
  return stamp[1] === known?.[1] && stamp[2] === known[2];
}

/** Counts what was added to a file since it was last read. */
export async function entryFor(stamp: Stamp, inherited: string, { transcript }: Context): Promise<Entry> {
  const [path, size, modifiedAt] = stamp;
  const { state, partial } = await transcript.reduce(usageReducer(inherited), path);
  return [path, partial ? UNFINISHED : size, modifiedAt, ...state.total];
}

export function sumOf(entries: Entry[]): Counts {
  return entries.reduce((sum, entry) => add(sum, [entry[3], entry[4], entry[5], entry[6]]), noTokens());
}
