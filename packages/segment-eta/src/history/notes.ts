import type { Store } from '@statusline-kit/core';
import { isAmount } from './bins';

const LEARNED = 'learned-v1';

/** Says that a transcript was read, and when each turn and job that it gave began, so that a loss shows. */
export type Note = [stamp: string, turns: number[], jobs: number[]];

function isNote(entry: unknown): entry is Note {
  const isStarts = (value: unknown): boolean => Array.isArray(value) && value.every(isAmount);
  return Array.isArray(entry) && typeof entry[0] === 'string' && isStarts(entry[1]) && isStarts(entry[2]);
}

export function readNotes(store: Store): Note[] {
  return store.entries(LEARNED).filter(isNote);
}

export function addNote(store: Store, note: Note): boolean {
  return store.append(LEARNED, [note]);
}

/** Losing the notes to a kill in between costs only time. */
export function replaceNotes(store: Store, notes: readonly Note[]): void {
  store.delete(LEARNED);
  store.append(LEARNED, notes);
}

/** Tells whether something that began at a given time is in `known`, or is too old to be kept there. */
export function accountedFor(
  known: ReadonlyMap<string, { startedAt: number }>,
  cap: number,
): (startedAt: number) => boolean {
  const starts = new Set([...known.values()].map((item) => item.startedAt));
  const oldest = known.size >= cap ? [...starts].reduce((a, b) => Math.min(a, b)) : 0;
  return (startedAt) => startedAt < oldest || starts.has(startedAt);
}
