import { readSync, writeSync } from 'node:fs';
import type { Fields } from '@statusline-kit/core';
import { hasCode, pause } from '@statusline-kit/core/internal';
import type { ClientRequest } from '../protocol';

// These use the descriptors: `process.stdin` and `process.stdout` would add a fifth to Node's start-up.

/** The host sends about 2 kB. */
const MAX_INPUT_BYTES = 1024 * 1024;

/** A descriptor that we inherit may be non-blocking. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (!hasCode(error, 'EAGAIN')) return 0;
      pause(1);
    }
  }
}

interface Stdin extends Pick<ClientRequest, 'rawInput' | 'inputProblem'> {
  fields: Fields | null;
}

/** The object that a text holds, or `null` when it is not a whole one. */
export function objectIn(text: string): Fields | null {
  const json = text.trim();
  try {
    return json.startsWith('{') && json.endsWith('}') ? JSON.parse(json) : null;
  } catch {
    return null;
  }
}

/** Reads until the JSON is complete, since the pipe may stay open. `head` is what the launcher has taken from it. */
export function readInput(head: string): Stdin {
  const buffer = Buffer.allocUnsafe(MAX_INPUT_BYTES + 1);
  for (let length = 0; length <= MAX_INPUT_BYTES; ) {
    const rawInput = head + buffer.toString('utf8', 0, length);
    const fields = objectIn(rawInput);
    // More bytes cannot help a whole object, or a whole line that starts none.
    const isComplete = fields !== null || /^\s*[^\s{].*\n$/s.test(rawInput);
    const count = isComplete ? 0 : whenReady(() => readSync(0, buffer, length, buffer.length - length, null));
    if (count === 0) return { rawInput, fields };
    length += count;
  }
  return { rawInput: '', inputProblem: 'stdin is over the limit of 1 MiB', fields: null };
}

export function print(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    const count = whenReady(() => writeSync(1, bytes, written));
    if (count === 0) return;
    written += count;
  }
}
