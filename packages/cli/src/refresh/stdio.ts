import { readSync, writeSync } from 'node:fs';
import { hasCode } from '@statusline-kit/core/engine';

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
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Whether more bytes could not help: the text is a whole object, or a whole line that is none. */
function isComplete(text: string): boolean {
  const trimmed = text.trim();
  if (!trimmed.startsWith('{')) return trimmed !== '' && text.endsWith('\n');
  try {
    return trimmed.endsWith('}') && Boolean(JSON.parse(trimmed));
  } catch {
    return false;
  }
}

/**
 * Reads until the JSON is complete, since the pipe may stay open. `head` is what the launcher has already taken
 * from it. `null` means that there was too much.
 */
export function readInput(head: string): string | null {
  const buffer = Buffer.allocUnsafe(MAX_INPUT_BYTES + 1);
  let length = 0;
  let text = head;
  while (!isComplete(text)) {
    const count = whenReady(() => readSync(0, buffer, length, buffer.length - length, null));
    if (count === 0) break;
    length += count;
    if (length > MAX_INPUT_BYTES) return null;
    text = head + buffer.toString('utf8', 0, length);
  }
  return text;
}

export function print(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    const count = whenReady(() => writeSync(1, bytes, written));
    if (count === 0) return;
    written += count;
  }
}
