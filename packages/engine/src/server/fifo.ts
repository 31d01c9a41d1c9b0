/**
 * The quick way in: a folder with the FIFOs `in` and `out`, for one client at a time.
 *
 * A client makes the file `taken`, or goes to the socket if that is there. It writes four fields, each ended by a zero
 * byte. The launcher's are its build, its folder, the host's JSON and its `export -p`; the Node client leaves the second
 * and fourth empty, and puts its whole request in the third. The answer is each row after `=`, and an
 * empty line; with no rows, the client is to use the socket. A last zero byte says that it has read
 * them, and `taken` is removed.
 *
 * So no write needs to be atomic. A client that is killed leaves the pair taken, perhaps with half a message in it,
 * and the engine then puts a new pair in its place.
 */

import { execFile } from 'node:child_process';
import { constants, existsSync, mkdtempSync, openSync, readSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { movePath, removePath, tryTo } from '@statusline-kit/core/internal';
import type { ClientRequest } from '../protocol';
import { parseExports } from './exports';

const FIELDS = 4;
/** How long the rest of a request is looked for. By then the host has cancelled its client. */
const POLLS = { everyMs: 2, times: 1000 };
const RETRY_MS = 60_000;

/** `null` sends the client to the socket. */
type Draw = (request: ClientRequest) => Promise<string | null>;

/** Open both ways, a FIFO never ends when a client leaves. macOS would not report that end anyway. */
function openFifo(path: string): number {
  return openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
}

/**
 * Calls `onText` with what arrives, which answers whether more is due. Returns the function that stops it.
 *
 * On macOS a FIFO holds 8 KiB, and wakes its reader only when a write has ended, which a longer one never does. So a
 * client's first write is short, and what is due after it is polled for.
 */
function readFifo(path: string, onText: (text: string) => boolean): () => void {
  const fd = openFifo(path);
  const socket = new Socket({ fd, readable: true, writable: false });
  const decoder = new StringDecoder();
  const buffer = Buffer.allocUnsafe(64 * 1024);
  let timer: NodeJS.Timeout | undefined;

  function take(bytes: Buffer): void {
    clearTimeout(timer);
    if (onText(decoder.write(bytes))) timer = setTimeout(poll, POLLS.everyMs, POLLS.times);
  }

  function poll(timesLeft: number): void {
    if (socket.destroyed || tryTo(() => take(buffer.subarray(0, readSync(fd, buffer))))) return;
    if (timesLeft > 1) timer = setTimeout(poll, POLLS.everyMs, timesLeft - 1);
  }

  socket.on('error', () => {}).on('data', take);
  return () => void socket.destroy();
}

/** Serves the FIFOs in `draft`, which is about to become `place`. Returns the function that retires them. */
function serve(draft: string, place: string, ourBuild: string, draw: Draw): () => void {
  const replies = new Socket({ fd: openFifo(join(draft, 'out')), readable: false, writable: true });
  replies.on('error', () => {});
  const taken = join(place, 'taken');
  let answered = Promise.resolve();
  let fields: string[] = [];
  let unended = '';
  let known = { exports: '', env: '' };

  function requestIn([, cwd = '', text = '', exports = '']: string[]): ClientRequest {
    if (cwd === '') return JSON.parse(text);
    if (exports !== known.exports)
      known = { exports, env: JSON.stringify({ ...parseExports(exports), PWD: cwd, OLDPWD: undefined }) };
    return { rawInput: `${text}\n`, isFirstLine: true, cwd, env: known.env };
  }

  async function answer(asked: string[]): Promise<void> {
    const output = (asked[0] === ourBuild && (await draw(requestIn(asked)))) || '';
    replies.write(`${output.replace(/[^\n]*\n/g, '=$&')}\n`);
  }

  const stopReading = readFifo(join(draft, 'in'), (text) => {
    const arrived = (unended + text).split('\0');
    unended = arrived.pop() ?? '';
    for (const field of arrived) {
      if (fields.push(field) === FIELDS) answered = answer(fields);
      if (fields.length <= FIELDS) continue;
      fields = [];
      tryTo(() => unlinkSync(taken));
    }
    return fields.length > 0 && fields.length < FIELDS;
  });
  return () => {
    stopReading();
    void answered.then(() => replies.destroy());
  };
}

/**
 * Gives the function that makes the FIFOs, and makes them anew when they are taken or missing. A client that is still at
 * the old ones falls back to the socket, as does every client where FIFOs cannot be made.
 */
export function serveFifos(folder: string, build: string, draw: Draw): () => void {
  const place = join(folder, 'fifo');
  let retire: (() => void) | undefined;
  let isMaking = process.platform === 'win32';

  async function make(): Promise<void> {
    const draft = mkdtempSync(`${place}-`);
    // Node has no call for it. `command -p` finds the program whatever the PATH.
    await promisify(execFile)('/bin/sh', ['-c', 'command -p mkfifo -m 600 in out'], { cwd: draft });
    retire?.();
    removePath(place);
    retire = serve(draft, place, build, draw);
    movePath(draft, place);
  }

  return () => {
    if (isMaking || (existsSync(join(place, 'in')) && !existsSync(join(place, 'taken')))) return;
    isMaking = true;
    // Where it fails, not every refresh is to try again.
    void make()
      .catch(() => sleep(RETRY_MS))
      .then(() => {
        isMaking = false;
      });
  };
}
