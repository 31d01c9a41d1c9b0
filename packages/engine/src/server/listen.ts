import { once } from 'node:events';
import { closeSync, existsSync, openSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { basename, join } from 'node:path';
import { hasCode, inFolder, isAlive, openFiles, removePath, tryTo } from '@statusline-kit/core/internal';
import { addressFiles, addressText, formatAddress, parseAddress, removeAddress } from '../address';
import type { EngineOptions } from '../protocol';

/** Nothing tells whether another machine's engine runs. One that loses its address only starts again. */
const FOREIGN_MS = 7 * 24 * 60 * 60_000;

/** An engine that clients can find. */
export interface Listener {
  /** False once the state folder or the engine's own has been removed, or another engine has the window. */
  hasWindow(): boolean;
  withdraw(): void;
}

/** Clears away what killed engines have left. */
export function removeDeadEngines(state: string): void {
  for (const { path, isForeign } of addressFiles(state)) {
    const text = addressText(path);
    const address = parseAddress(text);
    const isDead = isForeign
      ? Date.now() - (openFiles().stat(path)?.modifiedAt ?? Infinity) > FOREIGN_MS
      : !(address && isAlive(address.pid));
    if (isDead) removeAddress(path, text);
  }
}

/** On a full disk the file is made and stays empty, and every other engine would take it for a rival's. */
function createAddress(file: string, text: string): void {
  const descriptor = inFolder(file, () => openSync(file, 'wx', 0o600));
  try {
    writeFileSync(descriptor, text);
  } catch (error) {
    tryTo(() => removePath(file));
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Listens, and publishes the address. Of engines that race for a window, the one that creates the file has it, and
 * the others get `null`. Throws when there is nowhere to listen or to publish.
 */
export async function listen(
  { addressFile, stale }: NonNullable<EngineOptions['window']>,
  { folder, group }: { folder: string | null; group: number },
  onConnection: (socket: Socket) => void,
): Promise<Listener | null> {
  if (folder === null) throw new Error('there is no temporary folder that can be written');
  // Windows lets only a pipe's owner and the administrators write to it, and the engine sends nothing unasked.
  const socket = process.platform === 'win32' ? `\\\\.\\pipe\\${basename(folder)}` : join(folder, 'socket');
  const text = formatAddress({ folder, socket, pid: process.pid, group });
  await once(createServer({ allowHalfOpen: true }, onConnection).listen(socket), 'listening');
  removeAddress(addressFile, stale);
  try {
    createAddress(addressFile, text);
  } catch (error) {
    if (hasCode(error, 'EEXIST') && (stale === '' || addressText(addressFile) !== stale)) return null;
    throw error;
  }
  return {
    hasWindow: () =>
      addressText(addressFile) === text && existsSync(process.platform === 'win32' ? folder : socket),
    withdraw: () => void (addressText(addressFile) === text && tryTo(() => removePath(addressFile))),
  };
}
