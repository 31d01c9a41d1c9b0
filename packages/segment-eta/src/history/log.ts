import type { Store } from '@statusline-kit/core';
import type { FinishedJob } from '../job/finished';
import { isCrew } from '../job/job';
import { type FinishedTurn, idOf } from '../turn/finished';
import { isAmount } from './bins';

interface Item {
  startedAt: number;
}

/**
 * Things of one kind that history keeps, in one log for each month: old ones can then go without rewriting a
 * file that another window appends to.
 */
export interface Series<T extends Item> {
  /** Starts the key of each log. It has the format's version, so no release reads what it does not understand. */
  prefix: string;
  /** Older months are dropped once the later ones hold this many. */
  cap: number;
  idOf(item: T): string;
  /** Of two copies, the one that got further wins: work that seemed over can be taken up again. */
  reach(item: T): number;
  toEntry(item: T): unknown[];
  fromEntry(entry: unknown[]): T | null;
}

const withSkill = (entry: unknown[], skill: string | null): unknown[] =>
  skill === null ? entry : [...entry, skill];
const skillOf = (value: unknown): string | null => (typeof value === 'string' ? value : null);

export const TURNS: Series<FinishedTurn> = {
  prefix: 'turns-v1-',
  cap: 20_000,
  idOf,
  reach: (turn) => turn.calls,
  toEntry: ({ startedAt, mark, workS, calls, shortGapsS, skill }) =>
    withSkill([startedAt, mark, workS, calls, shortGapsS], skill),
  fromEntry: ([startedAt, mark, workS, calls, shortGapsS, skill]) =>
    isAmount(startedAt) && isAmount(mark) && isAmount(workS) && isAmount(calls) && isAmount(shortGapsS)
      ? { startedAt, mark, workS, calls, shortGapsS, skill: skillOf(skill) }
      : null,
};

export const JOBS: Series<FinishedJob> = {
  prefix: 'jobs-v1-',
  cap: 2000,
  idOf: (job) => String(job.startedAt),
  reach: (job) => job.endedAt,
  toEntry: ({ startedAt, endedAt, workS, crew, skill }) =>
    withSkill([startedAt, endedAt, workS, crew], skill),
  fromEntry: ([startedAt, endedAt, workS, crew, skill]) =>
    isAmount(startedAt) && isAmount(endedAt) && isAmount(workS) && isCrew(crew)
      ? { startedAt, endedAt, workS, crew, skill: skillOf(skill) }
      : null,
};

function monthOf({ startedAt }: Item): number {
  const date = new Date(startedAt);
  return date.getUTCFullYear() * 100 + date.getUTCMonth() + 1;
}

/** Safe to repeat: an item counts once however often it is appended. Returns false if any could not be saved. */
export function append<T extends Item>(store: Store, series: Series<T>, items: readonly T[]): boolean {
  return [...new Set(items.map(monthOf))].every((month) =>
    store.append(series.prefix + month, items.filter((item) => monthOf(item) === month).map(series.toEntry)),
  );
}

/** Adds an item to those known by id, and says whether it was news. */
export function add<T extends Item>(series: Series<T>, known: Map<string, T>, item: T): boolean {
  const id = series.idOf(item);
  const copy = known.get(id);
  const isNews = !copy || series.reach(item) > series.reach(copy);
  if (isNews) known.set(id, item);
  return isNews;
}

export function oldestFirst<T extends Item>(items: Iterable<T>): T[] {
  return [...items].sort((a, b) => a.startedAt - b.startedAt);
}

/** The keys of the logs, newest first. */
export function logsOf(store: Store, { prefix }: { prefix: string }): string[] {
  return store
    .keys()
    .filter((key) => key.startsWith(prefix))
    .sort()
    .reverse();
}

function readLog<T extends Item>(store: Store, series: Series<T>, log: string, known: Map<string, T>): void {
  for (const entry of store.entries(log)) {
    const item = Array.isArray(entry) ? series.fromEntry(entry) : null;
    if (item) add(series, known, item);
  }
}

/** Every item, by id. Too slow for a refresh. */
export function readAll<T extends Item>(store: Store, series: Series<T>): Map<string, T> {
  const known = new Map<string, T>();
  for (const log of logsOf(store, series)) readLog(store, series, log, known);
  return known;
}

/** Removes the months that the series has outgrown, and returns the items that are left, oldest first. */
export function trim<T extends Item>(store: Store, series: Series<T>): T[] {
  const known = new Map<string, T>();
  for (const log of logsOf(store, series)) {
    if (known.size >= series.cap) store.delete(log);
    else readLog(store, series, log, known);
  }
  return oldestFirst(known.values());
}
