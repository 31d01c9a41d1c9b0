/** The Node client's side of the hatch. Loading `node:net` for the socket would take longer than the whole exchange. */
import { closeSync, constants, openSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, pause } from '@statusline-kit/core/errors';
import { type FrameRequest, HUNG_AFTER_MS } from '../protocol';

/** Most answers come within the quick pauses. */
const PAUSES = { quickMs: 0.2, quickForMs: 20, slowMs: 5 };

class Hung extends Error {}

/** Time is counted in pauses and not by the clock, so that our own stalls are not taken for the engine's. */
function whenReady(transfer: () => number): number {
  for (let waitedMs = 0; waitedMs < HUNG_AFTER_MS; ) {
    try {
      return transfer();
    } catch (error) {
      if (!hasCode(error, 'EAGAIN')) throw error;
    }
    const ms = waitedMs < PAUSES.quickForMs ? PAUSES.quickMs : PAUSES.slowMs;
    pause(ms);
    waitedMs += ms;
  }
  throw new Hung();
}

function exchange(build: string, request: FrameRequest): string {
  closeSync(openSync('taken', 'wx', 0o600));
  // With no engine at the other end, the first fails and the second is at its end.
  const requests = openSync('in', constants.O_WRONLY | constants.O_NONBLOCK);
  const replies = openSync('out', constants.O_RDONLY | constants.O_NONBLOCK);
  const bytes = Buffer.from(`${build}\0\0${JSON.stringify(request)}\0\0`);
  for (let sent = 0; sent < bytes.length; ) sent += whenReady(() => writeSync(requests, bytes, sent));

  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(16 * 1024);
    const count = whenReady(() => readSync(replies, chunk));
    if (count === 0) return '';
    chunks.push(chunk.subarray(0, count));
    const answer = `\n${Buffer.concat(chunks)}`;
    if (!answer.endsWith('\n\n')) continue;
    writeSync(requests, '\0');
    return answer.replace(/\n(?:=([^\n]*)|[^\n]*)/g, (_, row?: string) =>
      row === undefined ? '' : `${row}\n`,
    );
  }
}

/** Asks the engine that has this folder. `null` when the socket has to be used instead. */
export function askAtHatch(
  folder: string,
  build: string,
  request: FrameRequest,
): { output: string } | 'hung' | null {
  try {
    // The names are relative, so they stay those of one hatch even if the engine replaces it.
    process.chdir(join(folder, 'hatch'));
    const output = exchange(build, request);
    return output === '' ? null : { output };
  } catch (error) {
    return error instanceof Hung ? 'hung' : null;
  }
}
