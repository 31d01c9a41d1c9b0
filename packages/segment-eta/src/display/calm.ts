import type { Estimate } from '../model/moment';
import { FLOOR_S } from '../model/scale';
import { MAX_PROGRESS } from './progress';

/** The time left follows the model with these time constants: good news is believed sooner than bad. */
const FALL_S = 6;
const RISE_S = 12;
/** A figure stays for at least this long, and until the smoothed time is this far outside what rounds to it. */
const HOLD_MS = 12_000;
const SLACK = 1.2;
/** The bar catches up with this time constant. */
const CATCH_UP_S = 3;
/** Ahead of its evidence the bar slows to a creep, which ends when it leads by this much. */
const MAX_LEAD = 0.2;
const CREEP = 0.25;

/** Whole minutes, where 0 is "under a minute". */
export interface Minutes {
  remaining: number;
  low: number;
  high: number;
}

/** What is on screen for one turn or job, and what it takes to move on from there smoothly. */
export interface Calm {
  /** Times are its work time, in milliseconds, so nothing moves while Claude waits for the person. */
  at: number;
  progress: number;
  totalSteps: number;
  smoothed: Estimate;
  shown: Minutes;
  changedAt: number;
}

export interface Reading {
  workMs: number;
  estimate: Estimate;
  progress: number;
  totalSteps: number;
}

/** Coarser as it grows: nobody can tell 37 minutes from 38. */
export function roundMinutes(seconds: number): number {
  if (seconds < 60) return 0;
  const minutes = seconds / 60;
  const step = minutes < 10 ? 1 : minutes < 60 ? 5 : minutes < 180 ? 10 : 60;
  return Math.round(minutes / step) * step;
}

function follow(from: number, to: number, seconds: number): number {
  const [start, goal] = [Math.max(FLOOR_S, from), Math.max(FLOOR_S, to)];
  return goal * (start / goal) ** Math.exp(-seconds / (goal < start ? FALL_S : RISE_S));
}

function settle(shown: number, seconds: number): number {
  const stillFits = roundMinutes(seconds / SLACK) <= shown && shown <= roundMinutes(seconds * SLACK);
  return stillFits ? shown : roundMinutes(seconds);
}

function nextProgress(calm: Calm, { progress, totalSteps, estimate }: Reading, seconds: number): number {
  const lead = calm.progress - progress;
  // New steps are the one piece of evidence that may send the bar back.
  if (totalSteps > calm.totalSteps && lead > MAX_LEAD) return progress + MAX_LEAD / 2;
  const caughtUp = lead < 0 ? progress + lead * Math.exp(-seconds / CATCH_UP_S) : calm.progress;
  const crept = 1 - (1 - calm.progress) * Math.exp((-CREEP * seconds) / Math.max(30, estimate.remainingS));
  return Math.min(MAX_PROGRESS, Math.max(caughtUp, Math.min(crept, progress + MAX_LEAD)));
}

function startCalm({ workMs, estimate, progress, totalSteps }: Reading): Calm {
  const shown = {
    remaining: roundMinutes(estimate.remainingS),
    low: roundMinutes(estimate.lowS),
    high: roundMinutes(estimate.highS),
  };
  return { at: workMs, progress, totalSteps, smoothed: estimate, shown, changedAt: workMs };
}

/** Moves the display towards a new reading, by as much as the time since the last one allows. The first is shown as it is. */
export function nextCalm(calm: Calm | undefined, reading: Reading): Calm {
  if (!calm) return startCalm(reading);
  const { workMs, estimate, totalSteps } = reading;
  const seconds = (workMs - calm.at) / 1000;
  if (seconds === 0) return calm;
  // What passed for work has turned out to be a wait.
  if (seconds < 0) return { ...calm, at: workMs, changedAt: Math.min(calm.changedAt, workMs) };
  const smoothed = {
    remainingS: follow(calm.smoothed.remainingS, estimate.remainingS, seconds),
    lowS: follow(calm.smoothed.lowS, estimate.lowS, seconds),
    highS: follow(calm.smoothed.highS, estimate.highS, seconds),
  };
  const remaining = settle(calm.shown.remaining, smoothed.remainingS);
  const low = Math.min(remaining, settle(calm.shown.low, smoothed.lowS));
  const high = Math.max(remaining, settle(calm.shown.high, smoothed.highS));
  const differs = remaining !== calm.shown.remaining || low !== calm.shown.low || high !== calm.shown.high;
  const changes = differs && workMs - calm.changedAt >= HOLD_MS;
  return {
    at: workMs,
    progress: nextProgress(calm, reading, seconds),
    totalSteps,
    smoothed,
    shown: changes ? { remaining, low, high } : calm.shown,
    changedAt: changes ? workMs : calm.changedAt,
  };
}
