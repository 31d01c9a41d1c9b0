import type { Session } from '@statusline-kit/core';
import { hasWorkers } from '../job/job';
import { openGapMs } from '../turn/clock';
import type { Conversation } from '../turn/conversation';
import { type Steps, stepsOf } from '../turn/steps';
import type { Trace } from '../turn/trace';

/** The share of truths that should fall below the low end, the median and the high end. */
const QUANTILES = [0.15, 0.5, 0.85] as const;

/** One look at a running turn. */
export interface Moment {
  conversation: Conversation;
  trace: Trace;
  /** Progress through the task list, if the turn has touched it. */
  steps: Steps | null;
  /** Agents, workflows or teammates are at work in the background. */
  hasWorkers: boolean;
  /** Work time since the turn's start. */
  elapsedS: number;
  /** Work time since its latest record. */
  silenceS: number;
}

/** Seconds of work left: the median, and a range that should hold the truth 70% of the time. */
export interface Estimate {
  remainingS: number;
  lowS: number;
  highS: number;
}

export interface Forecast extends Estimate {
  /** The chance of an end within a minute. */
  soon: number;
}

/** The estimate whose figure at each quantile is `secondsAt`, put in order. */
export function estimateFrom(secondsAt: (quantile: number, index: number) => number): Estimate {
  const [low = 0, remainingS = 0, high = 0] = QUANTILES.map(secondsAt);
  return { remainingS, lowS: Math.min(low, remainingS), highS: Math.max(high, remainingS) };
}

/** The latest turn as the transcript alone shows it at `now`. `null` before the first. */
export function momentAt(conversation: Conversation, session: Session, now: number): Moment | null {
  const { trace } = conversation;
  if (!trace) return null;
  const silenceS = openGapMs(trace.clock, now) / 1000;
  const steps = trace.steps && session.tasks.length > 0 ? stepsOf(session.tasks) : null;
  const elapsedS = trace.clock.workMs / 1000 + silenceS;
  return { conversation, trace, steps, hasWorkers: hasWorkers(session), elapsedS, silenceS };
}
