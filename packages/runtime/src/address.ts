/**
 * A window's engine is found through a small file in the state folder, which `launcher.sh` reads too. The socket and
 * the FIFOs are elsewhere, since a socket's path must be short and some home folders cannot hold them.
 */
import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { tryTo } from '@statusline-kit/core/errors';
import { hostPid, isAlive } from '@statusline-kit/core/processes';
import { type Env, fileName, openFiles, removePath } from '@statusline-kit/core/state';
import { killOrphans } from './orphans';

export const FOLDER_PREFIX = 'statusline-engine-';
const WRITE_MS = 2000;

export interface Address {
  /** Owner-only, and the engine's own. */
  folder: string;
  socket: string;
  pid: number;
  /** The process group that holds the engine and all that it starts. */
  group: number;
}

export function enginesDir(state: string): string {
  return join(state, 'engines');
}

/** The windows that have an address file. Other programs may keep files in the same folder. */
export function addressedWindows(folder: string): string[] {
  const isOurs = (name: string): boolean =>
    /^(pid|session)-/.test(name) && addressText(join(folder, name)).includes(FOLDER_PREFIX);
  return openFiles().list(folder).filter(isOurs).sort();
}

/** Names a window by Claude Code's process, which outlasts `/clear`, or else by its session. */
export function windowOf(env: Env, sessionId: string | null): string | null {
  const pid = hostPid(env);
  if (pid !== null) return `pid-${pid}`;
  return sessionId ? `session-${fileName(sessionId)}` : null;
}

/** The host's process, if it can be watched. From inside a container, it may never have been visible. */
export function visibleHost(env: Env): number | null {
  const pid = hostPid(env);
  return pid !== null && isAlive(pid) ? pid : null;
}

export function formatAddress({ folder, socket, pid, group }: Address): string {
  return `${[folder, socket, pid, group].join('\n')}\n`;
}

/** The text of an address file. Empty when there is none. */
export function addressText(file: string): string {
  return openFiles().read(file) ?? '';
}

/** After a restart of the machine, anybody could make a folder of the old name. */
function isOurFolder(folder: string): boolean {
  try {
    const { uid } = lstatSync(folder);
    return basename(folder).startsWith(FOLDER_PREFIX) && uid === (process.getuid?.() ?? uid);
  } catch {
    return false;
  }
}

/** `null` when the text is damaged, or its folder is gone. */
export function parseAddress(text: string): Address | null {
  const [, folder, socket, pid, group] = /^(.+)\n(.+)\n(\d+)\n(\d+)\n$/.exec(text) ?? [];
  const isSound = folder && socket && Number(pid) > 1 && Number(group) > 1 && isOurFolder(folder);
  return isSound ? { folder, socket, pid: Number(pid), group: Number(group) } : null;
}

/** Clears away what an engine left. An address that has changed since `text` was read is a newer engine's. */
export function removeAddress(file: string, text: string): void {
  const folder = parseAddress(text)?.folder;
  // With no text, the file may be one that an engine is writing at this instant.
  const isLeftOver = text !== '' || Date.now() - (openFiles().stat(file)?.modifiedAt ?? Infinity) > WRITE_MS;
  if (isLeftOver && addressText(file) === text) tryTo(() => removePath(file));
  if (!folder) return;
  killOrphans(folder);
  tryTo(() => removePath(folder));
}
