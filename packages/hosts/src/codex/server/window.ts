/**
 * Finds the window that shows a thread. By default Codex runs its servers in a daemon, one for each thread, which has
 * no terminal, outlives the windows, and has the environment of the first. Nothing says which window asks.
 *
 * A thread comes into view by a key, so it is in the window that was last typed in. And a window shows one thread at a
 * time: each server writes its id to a file for its window at every read, and a newcomer who finds it overwritten
 * has guessed wrong.
 */
import { rmSync, writeFileSync } from 'node:fs';
import { isAlive, machineId, makeFolder, openFiles, tryTo, under } from '@statusline-kit/core/internal';
import type { CodexWindow } from './processes';

/** Codex reads each second. After a longer pause, the thread has been out of view. */
const PAUSE_MS = 3000;
/** For this long after a thread has come into view, its window is a guess. */
const GUESS_MS = 5000;
const SEARCH_EVERY_MS = 10_000;
/** Linux notes the time of a key only this closely. */
const KEY_TIME_MS = 8000;

export interface Search {
  /** The folder for the windows' files. */
  claims: string;
  /** Tells this server from the others. */
  id: string;
  windows(): CodexWindow[];
}

/** Gives the function to call at each read, with the thread's folder. */
export function followWindow({
  claims,
  id,
  windows,
}: Search): (cwd: string, now: number) => CodexWindow | null {
  const files = openFiles();
  const claimOf = ({ pid }: CodexWindow): string => under(claims, `${pid}.${machineId()}`);
  let window: CodexWindow | null = null;
  let wrong: number[] = [];
  let [shownAt, readAt, searchedAt] = [-Infinity, -Infinity, -Infinity];

  function forgetClosed(): void {
    for (const name of files.list(claims))
      if (name.endsWith(`.${machineId()}`) && !isAlive(Number.parseInt(name, 10)))
        tryTo(() => rmSync(under(claims, name)));
  }

  function choose(cwd: string, now: number): CodexWindow | null {
    const merits: ((each: CodexWindow) => number | boolean)[] = [
      (each) => each.isParent,
      (each) => !wrong.includes(each.pid),
      (each) => Math.floor(each.typedAt / KEY_TIME_MS),
      (each) => each.cwd === cwd,
      (each) => now - (files.stat(claimOf(each))?.modifiedAt ?? 0) > PAUSE_MS,
      (each) => each.typedAt,
    ];
    const byMerit = (a: CodexWindow, b: CodexWindow): number =>
      merits.map((merit) => Number(merit(b)) - Number(merit(a))).find(Boolean) ?? 0;
    return windows().toSorted(byMerit)[0] ?? null;
  }

  return (cwd, now) => {
    const isBack = now - readAt > PAUSE_MS;
    const isTaken = window !== null && files.read(claimOf(window)) !== id;
    const isLost = window ? !isAlive(window.pid) : now - searchedAt > SEARCH_EVERY_MS;
    readAt = now;
    if (isLost || (isTaken && isBack)) [shownAt, wrong] = [now, []];
    else if (isTaken && window && now - shownAt < GUESS_MS) wrong.push(window.pid);
    if (isLost || (isTaken && now - shownAt < GUESS_MS)) {
      searchedAt = now;
      window = choose(cwd, now);
      forgetClosed();
      tryTo(() => makeFolder(claims));
    }
    const claim = window && claimOf(window);
    if (claim) tryTo(() => writeFileSync(claim, id));
    return window;
  };
}
