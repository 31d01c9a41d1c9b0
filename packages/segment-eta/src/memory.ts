import { type Context, type Fields, isFields } from '@statusline-kit/core';
import type { Calm } from './display/calm';
import { isAmount } from './history/bins';
import type { EtaOptions } from './options';
import type { Waits } from './turn/waits';

/** What one refresh tells the next about the turn that started at `startedAt`. */
export interface Memory {
  startedAt: number;
  waits: Waits;
  calm: Calm;
}

/** A config can show both methods side by side. */
function keyOf({ method }: EtaOptions): string {
  return `turn-${method}`;
}

function hasAmounts(value: unknown, ...names: string[]): value is Fields {
  return isFields(value) && names.every((name) => isAmount(value[name]));
}

function isMemory(value: unknown): value is Memory {
  return (
    hasAmounts(value, 'startedAt') &&
    hasAmounts(value.waits, 'seenAt', 'totalMs', 'endedAt') &&
    hasAmounts(value.calm, 'at', 'progress', 'totalSteps', 'changedAt') &&
    hasAmounts(value.calm.smoothed, 'remainingS', 'lowS', 'highS') &&
    hasAmounts(value.calm.shown, 'remaining', 'low', 'high')
  );
}

/** A background run can be this far behind the frames. Anything more means that the clock was set back. */
const MAX_LAG_MS = 10_000;

export function recall({ sessionStore, options, now }: Context<EtaOptions>): Memory | null {
  const saved = sessionStore.get(keyOf(options));
  return isMemory(saved) && saved.calm.at <= now + MAX_LAG_MS ? saved : null;
}

export function remember({ sessionStore, options }: Context<EtaOptions>, memory: Memory): void {
  sessionStore.set(keyOf(options), memory);
}
