import { once } from 'node:events';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { hasCode, tryTo } from '@statusline-kit/core/errors';
import { isAlive } from '@statusline-kit/core/processes';
import { inFolder, removePath } from '@statusline-kit/core/state';
import {
  addressedWindows,
  addressText,
  FOLDER_PREFIX,
  formatAddress,
  parseAddress,
  removeAddress,
} from '../address';
import type { Post } from '../connection';

/** macOS allows a socket's path 104 bytes with its closing zero, and ours adds 32 to its base. */
const MAX_BASE_BYTES = 71;

/** An engine's hold on its window. */
export interface Residence {
  folder: string;
  /** False once the state folder or the engine's own has been removed, or another engine has the window. */
  isHeld(): boolean;
  giveUp(): void;
}

/** A new owner-only folder, in the first place that will have one. */
function makeFolder(): string {
  const bases = [process.env.XDG_RUNTIME_DIR, tmpdir(), '/tmp'];
  for (const base of bases) {
    const fits = base && (process.platform === 'win32' || Buffer.byteLength(base) <= MAX_BASE_BYTES);
    try {
      if (fits) return mkdtempSync(join(base, FOLDER_PREFIX));
    } catch {
      // After `su`, the variables can name another user's folders.
    }
  }
  throw new Error('there is no temporary folder that can be written');
}

/** Clears away what killed engines have left. */
export function removeDeadNeighbours({ addressFile }: Post): void {
  for (const name of addressedWindows(dirname(addressFile))) {
    const file = join(dirname(addressFile), name);
    const text = addressText(file);
    const address = parseAddress(text);
    if (!(address && isAlive(address.pid))) removeAddress(file, text);
  }
}

/**
 * Listens, and publishes the address. Of engines that race for a window, the one that creates the file has it, and
 * the others get `null`. Throws when there is nowhere to listen or to publish.
 */
export async function takeResidence(
  { addressFile, stale }: Post,
  group: number,
  onConnection: (socket: Socket) => void,
): Promise<Residence | null> {
  const folder = makeFolder();
  // Windows lets only a pipe's owner and the administrators write to it, and the engine sends nothing unasked.
  const socket = process.platform === 'win32' ? `\\\\.\\pipe\\${basename(folder)}` : join(folder, 'socket');
  const text = formatAddress({ folder, socket, pid: process.pid, group });
  try {
    await once(createServer({ allowHalfOpen: true }, onConnection).listen(socket), 'listening');
    removeAddress(addressFile, stale);
    inFolder(addressFile, () => writeFileSync(addressFile, text, { flag: 'wx', mode: 0o600 }));
  } catch (error) {
    tryTo(() => removePath(folder));
    if (hasCode(error, 'EEXIST') && (stale === '' || addressText(addressFile) !== stale)) return null;
    throw error;
  }
  return {
    folder,
    isHeld: () =>
      addressText(addressFile) === text && existsSync(process.platform === 'win32' ? folder : socket),
    giveUp: () => removeAddress(addressFile, text),
  };
}
