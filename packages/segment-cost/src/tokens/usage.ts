import { defineReducer, type TokenUsage } from '@statusline-kit/core';

/** Token counts as a row, which keeps saved state small. */
export type Counts = [input: number, output: number, cacheRead: number, cacheWrite: number];

interface UsageState {
  total: Counts;
  /** What has been counted for each of the latest messages, oldest first. */
  recent: [id: string, counted: Counts][];
}

/** The records of one message lie close together. Remembering every id would make state grow with the file. */
const REMEMBERED_MESSAGES = 64;

export const noTokens = (): Counts => [0, 0, 0, 0];

function combine(a: Counts, b: Counts, by: (a: number, b: number) => number): Counts {
  return [by(a[0], b[0]), by(a[1], b[1]), by(a[2], b[2]), by(a[3], b[3])];
}

export const add = (a: Counts, b: Counts): Counts => combine(a, b, (x, y) => x + y);

const toCounts = (usage: TokenUsage): Counts => [
  usage.input,
  usage.output,
  usage.cacheRead,
  usage.cacheWrite,
];

/** Sums a transcript's usage. Each block of a message repeats it, on old hosts with a placeholder until the last. */
export const usageReducer = defineReducer<UsageState>({
  name: 'usage',
  version: 1,
  scope: 'session',
  initial: () => ({ total: noTokens(), recent: [] }),
  step(state, event) {
    if (event.type !== 'message' || !event.usage) return state;
    let message = state.recent.findLast(([id]) => id === event.id);
    if (!message) {
      message = [event.id, noTokens()];
      if (state.recent.push(message) > REMEMBERED_MESSAGES) state.recent.shift();
    }
    const growth = combine(toCounts(event.usage), message[1], (now, before) => Math.max(now - before, 0));
    message[1] = add(message[1], growth);
    state.total = add(state.total, growth);
    return state;
  },
});
