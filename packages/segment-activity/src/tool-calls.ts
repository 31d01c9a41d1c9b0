import type { Fields, Reducer } from '@statusline-kit/core';
import { captionOf } from './caption';

export interface RunningCall {
  id: string;
  name: string;
  /** The file, command, pattern or site that it works on. */
  target: string | null;
  startedAt: number | null;
}

export interface FinishedCalls {
  name: string;
  /** Of all that finished, the failed ones included. */
  count: number;
  failed: number;
}

export interface ToolCalls {
  running: RunningCall[];
  finished: FinishedCalls[];
}

function targetOf(input: Fields): string | null {
  const path = input.file_path ?? input.notebook_path;
  if (typeof path === 'string') return captionOf(path.split(/[\\/]/).at(-1));
  // Only the host: the rest of an address can hold a password or a token.
  if (typeof input.url === 'string') return captionOf(/^\w+:\/\/(?:[^/?#]*@)?([^/?#]+)/.exec(input.url)?.[1]);
  return captionOf(input.command ?? input.pattern ?? input.query ?? input.skill);
}

/** The latest turn's tool calls. */
export const toolCalls: Reducer<ToolCalls> = {
  name: 'calls',
  version: 1,
  scope: 'turn',
  initial: () => ({ running: [], finished: [] }),
  step(calls, event) {
    if (event.type === 'turn-end') calls.running = [];
    if (event.type === 'tool-call' && !calls.running.some(({ id }) => id === event.id)) {
      calls.running.push({
        id: event.id,
        name: event.name,
        target: targetOf(event.input),
        startedAt: event.at,
      });
    }
    if (event.type !== 'tool-result') return calls;
    const call = calls.running.find(({ id }) => id === event.id);
    calls.running = calls.running.filter((other) => other !== call);
    // A call that the person refused never ran.
    if (!call || event.rejected) return calls;
    let tally = calls.finished.find(({ name }) => name === call.name);
    if (!tally) {
      tally = { name: call.name, count: 0, failed: 0 };
      calls.finished.push(tally);
    }
    tally.count++;
    if (event.failed) tally.failed++;
    return calls;
  },
};
