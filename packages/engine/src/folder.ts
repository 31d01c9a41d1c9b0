/**
 * Each engine has an owner-only temporary folder. It holds the socket and the FIFOs, and what others must know of an
 * engine that cannot answer: that it is busy, which programs it has started, and what ended it.
 */
import { lstatSync, mkdtempSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { killTree, openDiskCache, openFiles, removePath, tryTo, under } from '@statusline-kit/core/internal';
import type { Fault } from './protocol';

export const FOLDER_PREFIX = 'statusline-engine-';
/** macOS allows a socket's path 104 bytes with its closing zero, and ours adds 32 to its base. */
const MAX_BASE_BYTES = 71;
/** On an older list of programs, an id may have passed to another. */
const CHILDREN_TRUSTED_MS = 60_000;

/** A new folder, in the first place that will have one. */
export function makeEngineFolder(within?: string | null): string | null {
  const fitsSocket = (base?: string): boolean =>
    process.platform === 'win32' || Buffer.byteLength(base ?? '') <= MAX_BASE_BYTES;
  for (const base of [within, ...[process.env.XDG_RUNTIME_DIR, tmpdir(), '/tmp'].filter(fitsSocket)]) {
    if (!base) continue;
    try {
      const folder = mkdtempSync(join(base, FOLDER_PREFIX));
      tryTo(() => writeFileSync(under(folder, 'busy'), ''));
      return folder;
    } catch {
      // After `su`, the variables can name another user's folders.
    }
  }
  return null;
}

/** After a restart of the machine, anybody could make a folder of the old name. */
export function isEngineFolder(folder: string): boolean {
  try {
    const { uid } = lstatSync(folder);
    return basename(folder).startsWith(FOLDER_PREFIX) && uid === (process.getuid?.() ?? uid);
  } catch {
    return false;
  }
}

/** Says that the engine is at work, and is not to be taken for hung in this time. A file's time holds the deadline. */
export function markBusy(folder: string, forMs: number): void {
  const untilS = (Date.now() + forMs) / 1000;
  tryTo(() => utimesSync(under(folder, 'busy'), untilS, untilS));
}

export function isBusy(folder: string): boolean {
  return Date.now() < (openFiles().stat(under(folder, 'busy'))?.modifiedAt ?? 0);
}

export function saveFaults(folder: string, faults: Fault[]): void {
  openDiskCache(folder).set('faults', faults);
}

export function savedFaults(folder: string): Fault[] | undefined {
  return openDiskCache(folder).get('faults');
}

/** An engine that is killed cannot end its programs, so it lists them for whoever clears away its folder. */
export function saveChildren(folder: string, pids: number[]): void {
  openDiskCache(folder).set('children', { pids, at: Date.now() });
}

export function killChildren(folder: string): void {
  const list = openDiskCache(folder).get<{ pids: number[]; at: number }>('children');
  if (list && Math.abs(Date.now() - list.at) < CHILDREN_TRUSTED_MS)
    for (const pid of list.pids) void killTree(pid);
  for (const name of openFiles().list(folder))
    if (name.startsWith(FOLDER_PREFIX)) killChildren(under(folder, name));
}

/** Clears away what an engine has left. */
export function removeEngineFolder(folder: string): void {
  killChildren(folder);
  tryTo(() => removePath(folder));
}
