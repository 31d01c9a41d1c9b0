/** Each window's engine keeps one small file up to date. Readers need no engine, so a frozen one costs them nothing. */
import { uptime } from 'node:os';
import { dirname } from 'node:path';
import type { HostStatus, WindowSummary } from '@statusline-kit/core';
import {
  isAlive,
  machineId,
  openDiskCache,
  openFiles,
  removePath,
  startOf,
  tryTo,
  under,
} from '@statusline-kit/core/internal';
import { isOfEndedProcess, statusFile } from '@statusline-kit/hosts';
import type { Place } from './place';

/** Windows may run different versions, and each passes over the records that it cannot read. */
const FORMAT = 2;
/** With no host process to look for, a window counts as closed after this long without a refresh. */
const UNREFRESHED_MS = 14_000;
/** An engine writes its record at least this often. */
export const RENEW_RECORD_MS = 30_000;

/** The rest of a summary follows from the record's other fields. */
export type SavedSummary = Omit<WindowSummary, 'host' | 'pid' | 'pane' | 'where' | 'detail'>;

export interface WindowRecord {
  summary: SavedSummary;
  /** These four are missing from the records of earlier versions. */
  host?: string;
  place?: Place;
  transcript?: string | null;
  failure?: string | null;
  /** Where the window runs. Its processes can be seen only there. */
  machine: string;
  /** The host's process, where the engine can see it. */
  pid: number | null;
  /** When that process started, where the system tells. */
  start: string | null;
  /** The process that wrote this. */
  engine: number;
  /** The host's status that the summary took into account. */
  status: HostStatus | null;
  /** In the words of the line, for the plugin to show too. */
  timeLeft?: string | null;
  /** When it was written. With no `pid`, when the window was last refreshed. */
  at: number;
}

type Saved<Kept> = Kept & { format: number };

function folderOf(state: string): string {
  return under(state, 'windows');
}

/** A host's id passes to another process, and Windows goes on counting its uptime through a shutdown. */
function isHostRunning(
  { machine, pid, start, engine, at }: WindowRecord & { pid: number },
  state: string,
  now: number,
): boolean {
  const isRenewed = Math.abs(now - at) < 3 * RENEW_RECORD_MS;
  if (machine !== machineId()) return isRenewed;
  if (at < now - uptime() * 1000 || !isAlive(pid)) return false;
  if (!start) return isRenewed;
  // An engine leaves with its host, so one that still runs vouches for it.
  const isReplaced = (): boolean =>
    !isAlive(engine) && isOfEndedProcess(openFiles().json(statusFile(dirname(state), pid)), pid);
  return start === startOf(pid) && !isReplaced();
}

function openAt(state: string, now: number): (record: WindowRecord) => boolean {
  return ({ pid, ...record }) =>
    pid === null ? Math.abs(now - record.at) < UNREFRESHED_MS : isHostRunning({ ...record, pid }, state, now);
}

export function saveRecord(state: string, window: string, { summary, ...record }: WindowRecord): void {
  openDiskCache(folderOf(state)).set(`${window}-${record.machine}`, { summary, ...record, format: FORMAT });
}

/** The record of one window, as it was saved, if that window is open. */
export function readRecord<Kept extends WindowRecord>(
  state: string,
  window: string,
  now: number,
): Kept | null {
  const saved = openDiskCache(folderOf(state)).get<Saved<Kept>>(`${window}-${machineId()}`);
  return saved?.format === FORMAT && openAt(state, now)(saved) ? saved : null;
}

/** The records of the windows that are open. */
export function readRecords(state: string, now: number): WindowRecord[] {
  const disk = openDiskCache(folderOf(state));
  return openFiles()
    .list(folderOf(state))
    .flatMap((window) => disk.get<Saved<WindowRecord>>(window) ?? [])
    .filter(({ format }) => format === FORMAT)
    .filter(openAt(state, now));
}

/** Removes the records of closed windows, and damaged ones. Other files stay, as does one that is just being made. */
export function pruneRecords(state: string, now: number): void {
  const files = openFiles();
  const disk = openDiskCache(folderOf(state));
  const isOpen = openAt(state, now);
  for (const window of files.list(folderOf(state))) {
    const file = under(folderOf(state), window);
    if (!files.read(file)?.startsWith('{"summary":{"id":')) continue;
    const saved = disk.get<WindowRecord>(window);
    const isKept = saved ? isOpen(saved) : now - (files.stat(file)?.modifiedAt ?? now) < UNREFRESHED_MS;
    if (!isKept) tryTo(() => removePath(file));
  }
}
