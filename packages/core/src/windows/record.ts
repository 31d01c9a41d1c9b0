/** Each window's engine keeps one small file up to date. Readers need no engine, so a frozen one costs them nothing. */
import { uptime } from 'node:os';
import type { HostStatus } from '../api/context';
import type { WindowSummary } from '../api/window';
import { isAlive } from '../runner/alive';
import { tryTo } from '../state/attempt';
import { openFiles } from '../state/files';
import { under } from '../state/paths';
import { openShelf } from '../state/shelf';
import { removePath } from '../state/tree';

/** Windows may run different versions, and each passes over the records that it cannot read. */
const FORMAT = 1;
/** With no host process to look for, a window counts as closed after this long without a refresh. */
const UNREFRESHED_MS = 14_000;

export interface WindowRecord {
  summary: WindowSummary;
  /** Claude Code's process, where the engine can see it. */
  pid: number | null;
  /** The host's status that the summary took into account. */
  status: HostStatus | null;
  /** When it was written. With no `pid`, when the window was last refreshed. */
  at: number;
}

type Saved<Kept> = Kept & { format: number };

function folderOf(state: string): string {
  return under(state, 'windows');
}

/** A process id from before the machine started is somebody else's by now. */
function openAt(now: number): (record: WindowRecord) => boolean {
  const bootedAt = now - uptime() * 1000;
  return ({ pid, at }) =>
    pid === null ? Math.abs(now - at) < UNREFRESHED_MS : at > bootedAt && isAlive(pid);
}

export function saveRecord(state: string, window: string, record: WindowRecord): void {
  openShelf(folderOf(state)).set(window, { ...record, format: FORMAT });
}

/** The record of one window, as it was saved, if that window is open. */
export function readRecord<Kept extends WindowRecord>(
  state: string,
  window: string,
  now: number,
): Kept | null {
  const saved = openShelf(folderOf(state)).get<Saved<Kept>>(window);
  return saved?.format === FORMAT && openAt(now)(saved) ? saved : null;
}

/** The records of the windows that are open. */
export function readRecords(state: string, now: number): WindowRecord[] {
  const shelf = openShelf(folderOf(state));
  return openFiles()
    .list(folderOf(state))
    .flatMap((window) => shelf.get<Saved<WindowRecord>>(window) ?? [])
    .filter(({ format }) => format === FORMAT)
    .filter(openAt(now));
}

/** Removes the records of closed windows, and damaged ones. A file that is just being made is left alone. */
export function pruneRecords(state: string, now: number): void {
  const files = openFiles();
  const shelf = openShelf(folderOf(state));
  const isOpen = openAt(now);
  for (const window of files.list(folderOf(state))) {
    const file = under(folderOf(state), window);
    const saved = shelf.get<WindowRecord>(window);
    const isKept = saved ? isOpen(saved) : now - (files.stat(file)?.modifiedAt ?? now) < UNREFRESHED_MS;
    if (!isKept) tryTo(() => removePath(file));
  }
}
