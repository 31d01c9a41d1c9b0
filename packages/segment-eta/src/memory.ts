import { type Context, type Fields, isFields } from '@statusline-kit/core';
import type { Calm } from './display/calm';
import { percentOf } from './display/progress';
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

export function recall({ sessionStore, options }: Context<EtaOptions>, now: number): Memory {
  const saved = sessionStore.get(keyOf(options));
  const { turn, job } = isFields(saved) ? saved : { turn: null, job: null };
  return {
    turn: isTurnMemory(turn) && turn.waits.seenAt <= now + MAX_LAG_MS ? turn : null,
    job: isJobWaits(job) && job.seenAt <= now + MAX_LAG_MS ? job : null,
  };
}

/** Time alone is news only this often. It is also how far off the start of an unseen wait can be. */
const SAVE_EVERY_MS = 5000;

function hasMovedOn(saved: Waits | JobWaits, next: Waits | JobWaits): boolean {
  return next.totalMs !== saved.totalMs || Math.abs(next.seenAt - saved.seenAt) >= SAVE_EVERY_MS;
}

/** `next`, unless it would look the same as `saved`, which is recent. */
export function worthKeeping(saved: TurnMemory | null, next: TurnMemory): TurnMemory {
  if (!saved || hasMovedOn(saved.waits, next.waits)) return next;
  const looksSame =
    next.calm.shown === saved.calm.shown && percentOf(next.calm.progress) === percentOf(saved.calm.progress);
  return looksSame ? saved : next;
}

export function remember({ sessionStore, options }: Context<EtaOptions>, saved: Memory, next: Memory): void {
  const isSameJob =
    saved.job && next.job && saved.job.startedAt === next.job.startedAt && !hasMovedOn(saved.job, next.job);
  if (next.turn !== saved.turn || !isSameJob) sessionStore.set(keyOf(options), next);
}
