import { readSync, writeSync } from 'node:fs';
import { hasCode } from '@statusline-kit/core/errors';
import { type ParsedInput, parseInput } from '@statusline-kit/core/runner';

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

/** `null` when more bytes could help: the text is neither a whole object, nor a whole line that is none. */
function parseIfComplete(text: string): ParsedInput | null {
  const trimmed = text.trim();
  if (!trimmed.startsWith('{')) return trimmed !== '' && text.endsWith('\n') ? parseInput(text) : null;
  const parsed = trimmed.endsWith('}') ? parseInput(text) : null;
  return parsed?.isObject ? parsed : null;
}

/** Reads until the JSON is complete, since the pipe may stay open. `head` is what the launcher has taken from it. */
export function readInput(head: string): { rawInput: string; parsed: ParsedInput } {
  const buffer = Buffer.allocUnsafe(MAX_INPUT_BYTES + 1);
  for (let length = 0; length <= MAX_INPUT_BYTES; ) {
    const rawInput = head + buffer.toString('utf8', 0, length);
    const parsed = parseIfComplete(rawInput);
    const count = parsed ? 0 : whenReady(() => readSync(0, buffer, length, buffer.length - length, null));
    if (count === 0) return { rawInput, parsed: parsed ?? parseInput(rawInput) };
    length += count;
  }
  return { rawInput: '', parsed: { ...parseInput(''), problem: 'stdin is over the limit of 1 MiB' } };
}

export function print(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    const count = whenReady(() => writeSync(1, bytes, written));
    if (count === 0) return;
    written += count;
  }
}
