/**
 * A window's engine is found through a small file in the state folder, which `launcher.sh` reads too. The socket and
 * the FIFOs are elsewhere, since a socket's path must be short and some home folders cannot hold them.
 */
import { join } from 'node:path';
import {
  type Env,
  fileName,
  isAlive,
  machineId,
  openFiles,
  removePath,
  tryTo,
} from '@statusline-kit/core/internal';
import { type KnownHost, nameFor, pidIn } from '@statusline-kit/hosts';
import { FOLDER_PREFIX, isEngineFolder, removeEngineFolder } from './folder';

const WRITE_MS = 2000;

export interface Address {
  folder: string;
  socket: string;
  pid: number;
  /** The process group that holds the engine. */
  group: number;
}

export interface AddressFile {
  path: string;
  window: string;
  /** It belongs to another machine or container that uses this profile. */
  isForeign: boolean;
}

export function addressFileOf(state: string, window: string): string {
  return join(state, 'engines', `${window}.${machineId()}`);
}

/** A profile's address files. Other programs may keep files in the same folder. */
export function addressFiles(state: string): AddressFile[] {
  const names = openFiles().list(join(state, 'engines'));
  return names.sort().flatMap((name) => {
    const [path, [window = '', machine = machineId()]] = [join(state, 'engines', name), name.split('.')];
    const isOurs = /^(pid|session)-/.test(name) && addressText(path).includes(FOLDER_PREFIX);
    return isOurs ? { path, window, isForeign: machine !== machineId() } : [];
  });
}

/** Names a window by its host's process, which outlasts `/clear`, or else by its session. */
export function windowOf(host: KnownHost, env: Env, sessionId: string | null): string | null {
  const pid = pidIn(env, host.pidVariable);
  if (pid !== null) return nameFor(host, `pid-${pid}`);
  return sessionId ? nameFor(host, `session-${fileName(sessionId)}`) : null;
}

/** The host's process, if it can be watched. From inside a container, it may never have been visible. */
export function visibleHost(host: KnownHost, env: Env): number | null {
  const pid = pidIn(env, host.pidVariable);
  return pid !== null && isAlive(pid) ? pid : null;
}

export function formatAddress({ folder, socket, pid, group }: Address): string {
  return `${[folder, socket, pid, group].join('\n')}\n`;
}

/** The text of an address file. Empty when there is none. */
export function addressText(file: string): string {
  return openFiles().read(file) ?? '';
}

/** `null` when the text is damaged, or its folder is gone. */
export function parseAddress(text: string): Address | null {
  const [, folder, socket, pid, group] = /^(.+)\n(.+)\n(\d+)\n(\d+)\n$/.exec(text) ?? [];
  const isSound = folder && socket && Number(pid) > 1 && Number(group) > 1 && isEngineFolder(folder);
  return isSound ? { folder, socket, pid: Number(pid), group: Number(group) } : null;
}

/** Clears away what an engine left. An address that has changed since `text` was read is a newer engine's. */
export function removeAddress(file: string, text: string): void {
  const folder = parseAddress(text)?.folder;
  // With no text, the file may be one that an engine is writing at this instant.
  const isLeftOver = text !== '' || Date.now() - (openFiles().stat(file)?.modifiedAt ?? Infinity) > WRITE_MS;
  if (isLeftOver && addressText(file) === text) tryTo(() => removePath(file));
  if (folder) removeEngineFolder(folder);
}
