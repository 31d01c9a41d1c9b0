/**
 * Finds the window that shows a thread. By default Codex runs its servers in a daemon, one for each thread. The daemon
 * has no terminal, outlives the windows, and has the environment of the first. Nothing says which window asks.
 *
 * A thread comes into view by a key, so it is in the window that was last typed in. And a window shows one thread at a
 * time: at every read a server writes its id to its window's file, and a newcomer who finds that overwritten has
 * guessed wrong. Windows that open at the same moment can still be swapped, which the first prompt brings to light.
 */
import { writeFileSync } from 'node:fs';
import {
  isAlive,
  machineId,
  makeFolder,
  openFiles,
  removePath,
  tryTo,
  under,
} from '@statusline-kit/core/internal';
import type { CodexWindow } from './processes';

/** Codex reads each second. After a longer pause, the thread has been out of view. */
const PAUSE_MS = 3000;
/** For this long after a thread has come into view, its window is a guess. */
const GUESS_MS = 5000;
const SEARCH_EVERY_MS = 10_000;
/** Linux notes the time of a key only this closely. */
const KEY_TIME_MS = 8000;
/** After an id, it tells the window's earlier holder to look for another. */
const PROVEN = '!';

export interface Search {
  /** The folder for the windows' files. */
  claims: string;
  /** Tells this server from the others. */
  id: string;
  windows(): CodexWindow[];
}

export interface Read {
  /** The thread's folder. */
  cwd: string;
  isWorking: boolean;
  now: number;
}

function claimOf({ claims }: Search, { pid }: CodexWindow): string {
  return under(claims, `${pid}.${machineId()}`);
}

function tidy({ claims }: Search): void {
  tryTo(() => makeFolder(claims));
  for (const name of openFiles().list(claims))
    if (name.endsWith(`.${machineId()}`) && !isAlive(Number.parseInt(name, 10)))
      tryTo(() => removePath(under(claims, name)));
}

function guess(search: Search, { cwd, now }: Read, wrong: number[]): CodexWindow | null {
  const merits: ((window: CodexWindow) => number | boolean)[] = [
    (window) => window.isParent,
    (window) => !wrong.includes(window.pid),
    (window) => Math.floor(window.typedAt / KEY_TIME_MS),
    (window) => window.cwd === cwd,
    (window) => now - (openFiles().stat(claimOf(search, window))?.modifiedAt ?? 0) > PAUSE_MS,
    (window) => window.typedAt,
  ];
  const byMerit = (a: CodexWindow, b: CodexWindow): number =>
    merits.map((merit) => Number(merit(b)) - Number(merit(a))).find(Boolean) ?? 0;
  return search.windows().toSorted(byMerit)[0] ?? null;
}

/** The window that a prompt has just come from, if that is certain, and is not the one that was guessed. */
function promptedIn(search: Search, guessed: CodexWindow | null, now: number): CodexWindow | null {
  const [only, other] = search.windows().filter(({ typedAt }) => now - typedAt < KEY_TIME_MS + PAUSE_MS);
  return only && !other && !guessed?.isParent && only.pid !== guessed?.pid ? only : null;
}

/** Gives the function to call at each read. */
export function followWindow(search: Search): (read: Read) => CodexWindow | null {
  let window: CodexWindow | null = null;
  let wrong: number[] = [];
  let [shownAt, readAt, searchedAt, provenAt] = [-Infinity, -Infinity, -Infinity, -Infinity];
  /** Only the first turn is sure to have begun with a key. */
  let hasWorked = false;

  return (read) => {
    const { now, isWorking } = read;
    const holder = window ? (openFiles().read(claimOf(search, window)) ?? '') : search.id;
    const isTaken = holder.replace(PROVEN, '') !== search.id;
    const isLost = window ? !isAlive(window.pid) : now - searchedAt > SEARCH_EVERY_MS;
    const isInView = now - readAt <= PAUSE_MS;
    if (isLost || (isTaken && (!isInView || holder.endsWith(PROVEN)))) [shownAt, wrong] = [now, []];
    if (isLost || (isTaken && now - shownAt < GUESS_MS)) {
      if (window && isInView) wrong.push(window.pid);
      [window, searchedAt] = [guess(search, read, wrong), now];
      tidy(search);
    }
    const proven = isInView && isWorking && !hasWorked && promptedIn(search, window, now);
    if (proven) [window, provenAt, shownAt] = [proven, now, -Infinity];
    hasWorked ||= isWorking;
    readAt = now;
    const claim = window && claimOf(search, window);
    if (claim)
      tryTo(() =>
        writeFileSync(claim, search.id + (now - provenAt < PAUSE_MS ? PROVEN : ''), { mode: 0o600 }),
      );
    return window;
  };
}
