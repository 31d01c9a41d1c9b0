/**
 * The launcher's way in: a folder with the FIFOs `in` and `out`, for one client at a time.
 *
 * A client makes the file `taken`, or goes to the socket if that is there. It writes four fields, each ended by a zero
 * byte: its build, its folder, the host's JSON and its `export -p`. The answer is each row after `=`, then an empty
 * line; with no rows, it is to ask the Node client. A last zero byte says that it has read them, and `taken` is removed.
 *
 * So no write needs to be atomic. A client that is killed leaves the hatch taken, perhaps with half a message in it,
 * and the engine then puts a new hatch in its place.
 */

import { execFile } from 'node:child_process';
import { constants, existsSync, mkdtempSync, openSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { tryTo } from '@statusline-kit/core/errors';
import { movePath, removePath } from '@statusline-kit/core/state';
import { objectIn } from '../client/stdio';
import type { FrameRequest } from '../protocol';
import { parseExports } from './exports';

const FIELDS = 4;

type Draw = (request: FrameRequest) => Promise<string>;

export interface Hatch {
  /** Replaces the hatch if it is taken or missing. A client that is still at the old one falls back to the socket. */
  clear(): void;
}

function openFifo(path: string, isReadable: boolean): Socket {
  const fd = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  return new Socket({ fd, readable: isReadable, writable: !isReadable }).on('error', () => {});
}

/** Serves the FIFOs in `draft`, which is about to become `place`. Returns the function that retires them. */
function serve(draft: string, place: string, ourBuild: string, draw: Draw): () => void {
  const [requests, replies] = [openFifo(join(draft, 'in'), true), openFifo(join(draft, 'out'), false)];
  const taken = join(place, 'taken');
  let answered = Promise.resolve();
  let fields: string[] = [];
  let unended = '';
  let known = { exports: '', env: '' };

  async function answer([build, cwd = '/', rawInput = '', exports = '']: string[]): Promise<void> {
    if (exports !== known.exports)
      known = { exports, env: JSON.stringify({ ...parseExports(exports), PWD: cwd, OLDPWD: undefined }) };
    // The launcher reads one line, and the Node client knows how to wait for the rest.
    const isOurs = build === ourBuild && objectIn(rawInput) !== null;
    const output = isOurs ? await draw({ rawInput: `${rawInput}\n`, cwd, env: known.env }) : '';
    replies.write(`${output.replace(/[^\n]*\n/g, '=$&')}\n`);
  }

  requests.setEncoding('utf8').on('data', (text: string) => {
    const arrived = (unended + text).split('\0');
    unended = arrived.pop() ?? '';
    for (const field of arrived) {
      if (fields.push(field) === FIELDS) answered = answer(fields);
      if (fields.length <= FIELDS) continue;
      fields = [];
      tryTo(() => unlinkSync(taken));
    }
  });
  return () => {
    requests.destroy();
    void answered.then(() => replies.destroy());
  };
}

/** Opens the hatch in an engine's folder. Where FIFOs cannot be made, every client uses the socket. */
export function openHatch(folder: string, build: string, draw: Draw): Hatch {
  const place = join(folder, 'hatch');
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
    isMaking = false;
  }

  function clear(): void {
    if (isMaking || (existsSync(join(place, 'in')) && !existsSync(join(place, 'taken')))) return;
    isMaking = true;
    make().catch(() => {});
  }

  clear();
  return { clear };
}
