import { type Context, type Fields, isFields } from '@statusline-kit/core';
import type { Calm } from './display/calm';
import { isAmount } from './history/bins';
import type { JobWaits } from './job/waits';
import type { EtaOptions } from './options';
import type { Waits } from './turn/waits';

export interface TurnMemory {
  startedAt: number;
  waits: Waits;
  calm: Calm;
}

/** What one refresh tells the next, about the latest turn and job that it saw running. */
export interface Memory {
  turn: TurnMemory | null;
  job: JobWaits | null;
}

/** A config can show both methods side by side. */
function keyOf({ method }: EtaOptions): string {
  return `turn-${method}`;
}

function hasAmounts(value: unknown, ...names: string[]): value is Fields {
  return isFields(value) && names.every((name) => isAmount(value[name]));
}

function isTurnMemory(value: unknown): value is TurnMemory {
  return (
    hasAmounts(value, 'startedAt') &&
    hasAmounts(value.waits, 'seenAt', 'totalMs', 'endedAt') &&
    hasAmounts(value.calm, 'at', 'progress', 'totalSteps', 'changedAt') &&
    hasAmounts(value.calm.smoothed, 'remainingS', 'lowS', 'highS') &&
    hasAmounts(value.calm.shown, 'remaining', 'low', 'high')
  );
}

function isJobWaits(value: unknown): value is JobWaits {
  return hasAmounts(value, 'startedAt', 'seenAt', 'totalMs');
}

/** Overlapping refreshes can be this far apart. Anything more means that the clock was set back. */
const MAX_LAG_MS = 10_000;

export function recall({ sessionStore, options, now }: Context<EtaOptions>): Memory {
  const saved = sessionStore.get(keyOf(options));
  const { turn, job } = isFields(saved) ? saved : { turn: null, job: null };
  return {
    turn: isTurnMemory(turn) && turn.waits.seenAt <= now + MAX_LAG_MS ? turn : null,
    job: isJobWaits(job) && job.seenAt <= now + MAX_LAG_MS ? job : null,
  };
}

/** The store leaves the file alone when nothing has changed. */
export function remember({ sessionStore, options }: Context<EtaOptions>, memory: Memory): void {
  sessionStore.set(keyOf(options), memory);
}
