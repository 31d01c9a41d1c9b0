import type { SegmentFactory } from '../api/segment';
import { contextFor } from './context';
import { asJson } from './data';
import { recordError } from './errors';
import { Blocked } from './guard';
import { MAX_STALE_MS } from './memory';
import { isResting, type Rest, restAfter } from './rest';
import type { FrameRun } from './run';
import { type Outcome, type Slot, unlistedSlot } from './slot';
import { Stopped } from './work';

/** One late answer may be the machine's fault. After this many in a row, frames stop waiting for the load. */
const SLOW_AFTER = 2;

/** What is remembered of a slot's `load`, in one session and working folder. */
export interface LoadEntry {
  /** A run that has outlived its frame. No other starts meanwhile. */
  running: Promise<unknown> | null;
  /** It is not `isWhole` when the load went without something, such as a cache's first value. */
  last: { data: unknown; at: number; isWhole: boolean; options: string } | null;
  lateRuns: number;
  /** Set while the latest run is one that was both late and failed. */
  rest: Rest | null;
}

export function newLoadEntry(): LoadEntry {
  return { running: null, last: null, lateRuns: 0, rest: null };
}

/** This frame's outcome for another segment: the config's first of that kind, or else one with no options. */
function outcomeOfOther(run: FrameRun, { definition }: SegmentFactory<unknown, never>): Promise<Outcome> {
  const known = [...run.rows.flat(), ...run.outcomes.keys()].find((slot) => slot.definition === definition);
  const { build, restrictUnlisted = (slot) => slot } = run.request;
  return outcomeOf(run, known ?? restrictUnlisted(unlistedSlot(definition, build)));
}

/** Runs a `load` to its end, and remembers how that went. `null` when it was cut off. */
async function runLoad(run: FrameRun, slot: Slot, entry: LoadEntry): Promise<Outcome | null> {
  const startedMs = performance.now();
  const work = run.openWork(slot);
  let isStale = false;
  let isPending = false;
  const context = contextFor(run, slot, {
    work,
    onStale() {
      isStale = true;
    },
    onPending() {
      isPending = true;
    },
    outcomeOf: (factory) => outcomeOfOther(run, factory),
  });
  try {
    const answer = await work.hold(() => run.guard.run(slot, 'load', () => slot.load?.(context)));
    const data = asJson(answer) ?? null;
    const isWhole = (run.leftOver.get(slot) ?? []).every((unfinished) => unfinished === entry.running);
    entry.last = { data, at: run.clock(), isWhole, options: slot.optionsStamp };
    entry.rest = null;
    const status = data === null ? 'empty' : isStale ? 'stale' : 'ok';
    return { slot, status, data, isPending, ms: performance.now() - startedMs };
  } catch (error) {
    if (error instanceof Stopped) return null;
    recordError(run.state, slot.name, error);
    const ms = performance.now() - startedMs;
    entry.rest = ms > run.budgetMs ? restAfter(error, entry.rest, run.clock()) : null;
    return error instanceof Blocked ? null : { slot, status: 'error', data: null, ms, error };
  } finally {
    entry.running = null;
    entry.lateRuns = performance.now() - startedMs > run.budgetMs ? entry.lateRuns + 1 : 0;
  }
}

function ageOf({ last }: LoadEntry, run: FrameRun): number {
  return last ? Math.abs(run.request.now - last.at) : Infinity;
}

/** What a slot shows when its `load` has not answered for this frame. */
function lastKnown(run: FrameRun, slot: Slot, entry: LoadEntry, ms: number): Outcome {
  if (entry.running) run.leave(slot, entry.running);
  const late: Outcome = { slot, status: 'late', data: null, ms };
  const { last, rest } = entry;
  if (rest && !(rest.error instanceof Blocked)) return { ...late, status: 'error', error: rest.error };
  const ageMs = ageOf(entry, run);
  if (!last || ageMs > slot.ttlMs + MAX_STALE_MS) return late;
  if (ageMs > slot.ttlMs) return last.data === null ? late : { ...late, status: 'stale', data: last.data };
  return { ...late, status: last.data === null ? 'empty' : 'ok', data: last.data };
}

async function load(run: FrameRun, slot: Slot): Promise<Outcome> {
  if (!slot.load) return { slot, status: 'ok', data: null, ms: 0 };
  const entry = run.loads.recall(`${slot.id}\0${run.sessionFolder}\0${run.cwd}`, slot.ttlMs);
  const isSlow = entry.lateRuns >= (run.isRedraw ? 1 : SLOW_AFTER);
  const isOutdated = entry.last?.isWhole === false || entry.last?.options !== slot.optionsStamp;
  // Starting at half-life lets the new data arrive before the old goes stale.
  const isHalfSpent = !run.isRedraw && ageOf(entry, run) >= slot.ttlMs / 2;
  const isDue = !isSlow || isHalfSpent || (entry.last !== null && isOutdated);
  if (entry.running || !isDue || isResting(entry.rest, run.request.now))
    return lastKnown(run, slot, entry, 0);

  const startedMs = performance.now();
  const running = runLoad(run, slot, entry);
  entry.running = running;
  const answer = isSlow ? null : await Promise.race([running, run.deadline]);
  return answer ?? lastKnown(run, slot, entry, performance.now() - startedMs);
}

/** What a slot has to show by the frame's deadline. Its `load` runs once, however often this is asked. */
export function outcomeOf(run: FrameRun, slot: Slot): Promise<Outcome> {
  const known = run.outcomes.get(slot);
  if (known) return known;
  // Noted before the load starts, so that two segments which ask for each other wait instead of recursing.
  const outcome = Promise.resolve().then(() => load(run, slot));
  run.outcomes.set(slot, outcome);
  return outcome;
}
