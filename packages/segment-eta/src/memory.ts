import { type Context, type Fields, isFields } from '@statusline-kit/core';
import type { Calm } from './display/calm';
import { FINISHING_STATES, type Finishing } from './display/finishing';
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

/** What was drawn for a job with workers. */
export interface JobMemory {
  drawnAt: number;
  calm: Calm;
}

/** It was said of the job that began at `startedAt`, when that had so many workers. */
export interface FinishingMemory extends Finishing {
  startedAt: number;
  workers: number;
}

/** What one refresh tells the next, about the latest turn and job that it saw running. */
export interface Memory {
  turn: TurnMemory | null;
  job: JobMemory | null;
  jobWaits: JobWaits | null;
  finishing: FinishingMemory | null;
}

/** A config can show both methods side by side. */
function keyOf({ method }: EtaOptions): string {
  return `turn-${method}`;
}

function hasAmounts(value: unknown, ...names: string[]): value is Fields {
  return isFields(value) && names.every((name) => isAmount(value[name]));
}

function isCalm(value: unknown): value is Calm {
  return (
    hasAmounts(value, 'at', 'progress', 'totalSteps', 'changedAt') &&
    hasAmounts(value.smoothed, 'remainingS', 'lowS', 'highS') &&
    hasAmounts(value.shown, 'remaining', 'low', 'high')
  );
}

function isTurnMemory(value: unknown): value is TurnMemory {
  return (
    hasAmounts(value, 'startedAt') &&
    hasAmounts(value.waits, 'seenAt', 'totalMs', 'endedAt') &&
    isCalm(value.calm)
  );
}

function isJobMemory(value: unknown): value is JobMemory {
  return hasAmounts(value, 'drawnAt') && isCalm(value.calm);
}

function isJobWaits(value: unknown): value is JobWaits {
  return hasAmounts(value, 'startedAt', 'seenAt', 'totalMs');
}

function isFinishingMemory(value: unknown): value is FinishingMemory {
  return (
    hasAmounts(value, 'startedAt', 'workers', 'since') &&
    FINISHING_STATES.some((state) => state === value.state)
  );
}

/** Overlapping refreshes can be this far apart. Anything more means that the clock was set back. */
const MAX_LAG_MS = 10_000;

export function recall({ sessionStore, options }: Context<EtaOptions>, now: number): Memory {
  const saved = sessionStore.get(keyOf(options));
  const { turn, job, jobWaits, finishing }: Fields = isFields(saved) ? saved : {};
  const latest = now + MAX_LAG_MS;
  return {
    turn: isTurnMemory(turn) && turn.waits.seenAt <= latest ? turn : null,
    job: isJobMemory(job) && job.drawnAt <= latest ? job : null,
    jobWaits: isJobWaits(jobWaits) && jobWaits.seenAt <= latest ? jobWaits : null,
    finishing: isFinishingMemory(finishing) && finishing.since <= latest ? finishing : null,
  };
}

/** Time alone is news only this often. It is also how far off the start of an unseen wait can be. */
const SAVE_EVERY_MS = 5000;

function hasMovedOn(saved: Waits | JobWaits, next: Waits | JobWaits): boolean {
  return next.totalMs !== saved.totalMs || Math.abs(next.seenAt - saved.seenAt) >= SAVE_EVERY_MS;
}

function looksSame(saved: Calm, next: Calm): boolean {
  return next.shown === saved.shown && percentOf(next.progress) === percentOf(saved.progress);
}

/** `next`, unless it would look the same as `saved`, which is recent. */
export function turnWorthKeeping(saved: TurnMemory | null, next: TurnMemory): TurnMemory {
  return saved && !hasMovedOn(saved.waits, next.waits) && looksSame(saved.calm, next.calm) ? saved : next;
}

export function jobWorthKeeping(saved: JobMemory | null, next: JobMemory): JobMemory {
  return saved && next.drawnAt - saved.drawnAt < SAVE_EVERY_MS && looksSame(saved.calm, next.calm)
    ? saved
    : next;
}

export function remember({ sessionStore, options }: Context<EtaOptions>, saved: Memory, next: Memory): void {
  const [before, after] = [saved.jobWaits, next.jobWaits];
  const hasSameWaits = before && after && before.startedAt === after.startedAt && !hasMovedOn(before, after);
  const isSame = next.turn === saved.turn && next.job === saved.job && next.finishing === saved.finishing;
  if (!isSame || !hasSameWaits) sessionStore.set(keyOf(options), next);
}
