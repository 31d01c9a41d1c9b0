/** The Node client's side of `server/fifo.ts`. Loading `node:net` for the socket would take longer than the whole exchange. */
import { closeSync, constants, openSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, pause } from '@statusline-kit/core/internal';
import type { Answer } from '../connection';
import { isBusy } from '../folder';
import { type ClientRequest, HUNG_AFTER_MS } from '../protocol';

/** Most answers come within the quick pauses. */
const PAUSES = { quickMs: 0.2, quickForMs: 20, slowMs: 5 };

class Hung extends Error {}

/** Time is counted in pauses and not by the clock, so that our own stalls are not taken for the engine's. */
function whenReady(folder: string, transfer: () => number): number {
  for (let waitedMs = 0; waitedMs < HUNG_AFTER_MS; ) {
    try {
      return transfer();
    } catch (error) {
      if (!hasCode(error, 'EAGAIN')) throw error;
    }
    const ms = waitedMs < PAUSES.quickForMs ? PAUSES.quickMs : PAUSES.slowMs;
    pause(ms);
    waitedMs = waitedMs > PAUSES.quickForMs && isBusy(folder) ? PAUSES.quickForMs : waitedMs + ms;
  }
  throw new Hung();
}

function exchange(folder: string, build: string, request: ClientRequest): string {
  closeSync(openSync('taken', 'wx', 0o600));
  // With no engine at the other end, the first fails and the second is at its end.
  const requests = openSync('in', constants.O_WRONLY | constants.O_NONBLOCK);
  const replies = openSync('out', constants.O_RDONLY | constants.O_NONBLOCK);
  const bytes = Buffer.from(`${build}\0\0${JSON.stringify(request)}\0\0`);
  for (let sent = 0; sent < bytes.length; ) sent += whenReady(folder, () => writeSync(requests, bytes, sent));

  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(16 * 1024);
    const count = whenReady(folder, () => readSync(replies, chunk));
    if (count === 0) return '';
    chunks.push(chunk.subarray(0, count));
    const answer = `\n${Buffer.concat(chunks)}`;
    if (!answer.endsWith('\n\n')) continue;
    writeSync(requests, '\0');
    return answer.replaceAll('\n=', '\n').slice(1, -1);
  }
}

/** Asks the engine that has this folder. `null` when the socket has to be used instead. */
export function askThroughFifo(folder: string, build: string, request: ClientRequest): Answer | null {
  try {
    // The names are relative, so they stay those of one pair even if the engine replaces it.
    process.chdir(join(folder, 'fifo'));
    const output = exchange(folder, build, request);
    return output === '' ? null : { kind: 'frame', output, isResident: true };
  } catch (error) {
    return error instanceof Hung ? { kind: 'hung' } : null;
  }
}
