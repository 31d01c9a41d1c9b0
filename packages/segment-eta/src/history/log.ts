import type { Store } from '@statusline-kit/core';
import { type FinishedTurn, idOf } from '../turn/finished';
import { isAmount } from './bins';
import { lengthsOf, pacesOf } from './summary';

// Every key carries its format's version, so no release reads or overwrites what it does not understand.
const LOG = 'turns-v1-';
export const LENGTHS = 'lengths-v1';
export const PACES = 'paces-v1';

/** About 1 MB. Older months are dropped once the later ones hold this many. */
const KEPT_TURNS = 20_000;

/** One log for each month: old turns can then go without rewriting a file that another window appends to. */
function logOf(turn: FinishedTurn): string {
  const date = new Date(turn.startedAt);
  return `${LOG}${date.getUTCFullYear() * 100 + date.getUTCMonth() + 1}`;
}

function parseEntry(entry: unknown): FinishedTurn[] {
  if (!Array.isArray(entry)) return [];
  const [startedAt, mark, workS, calls, shortGapsS, skill] = entry;
  if (![startedAt, mark, workS, calls, shortGapsS].every(isAmount)) return [];
  return [{ startedAt, mark, workS, calls, shortGapsS, skill: typeof skill === 'string' ? skill : null }];
}

/** Safe to repeat: a turn counts once however often it is appended. Returns false if any could not be saved. */
export function appendTurns(store: Store, turns: readonly FinishedTurn[]): boolean {
  return [...new Set(turns.map(logOf))].every((log) =>
    store.append(
      log,
      turns
        .filter((turn) => logOf(turn) === log)
        .map(({ startedAt, mark, workS, calls, shortGapsS, skill }) => [
          startedAt,
          mark,
          workS,
          calls,
          shortGapsS,
          ...(skill === null ? [] : [skill]),
        ]),
    ),
  );
}

/** Turns by id, each counted once. */
export type TurnSet = Map<string, FinishedTurn>;

/** Adds a turn unless it is known. A copy with more calls wins: a Stop hook can resume a turn that seemed over. */
export function addTurn(turns: TurnSet, turn: FinishedTurn): boolean {
  const id = idOf(turn);
  const isNews = turn.calls > (turns.get(id)?.calls ?? -1);
  if (isNews) turns.set(id, turn);
  return isNews;
}

export function oldestFirst(turns: Iterable<FinishedTurn>): FinishedTurn[] {
  return [...turns].sort((a, b) => a.startedAt - b.startedAt);
}

/** The logs, newest first. */
export function logsOf(store: Store): string[] {
  return store
    .keys()
    .filter((key) => key.startsWith(LOG))
    .sort()
    .reverse();
}

/** Reads the whole history, and drops the months that it has outgrown. Too slow for a refresh. */
export function loadTurns(store: Store): TurnSet {
  const turns: TurnSet = new Map();
  for (const log of logsOf(store)) {
    if (turns.size >= KEPT_TURNS) store.delete(log);
    else for (const turn of store.entries(log).flatMap(parseEntry)) addTurn(turns, turn);
  }
  return turns;
}

/** Rebuilds the summaries that a refresh reads. Returns the number of turns, or `null` if it could not save. */
export function summarize(store: Store): number | null {
  let turns = loadTurns(store);
  for (;;) {
    const ordered = oldestFirst(turns.values());
    if (!store.set(PACES, pacesOf(ordered)) || !store.set(LENGTHS, lengthsOf(ordered))) return null;
    // Another window may have added a turn, and had its newer summary replaced by this one.
    turns = loadTurns(store);
    if (turns.size === ordered.length) return turns.size;
  }
}
