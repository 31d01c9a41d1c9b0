import { isDeepStrictEqual } from 'node:util';
import type { Env } from '../api/context';
import { contextFor, type Loading } from './context';
import { jsonOf } from './data';
import { Blocked } from './guard';
import { newReads, stillHolds } from './reads';
import { expiredMsOf, mayRenew, newRenewable, type Renewable, renew } from './renewal';
import type { FrameRun } from './run';
import { type Outcome, type Slot, unlistedSlot } from './slot';

/** One late answer may be the machine's fault. After this many in a row, frames stop waiting for the load. */
const SLOW_AFTER = 2;

/** What one run of a `load` gave, and what that rests on. */
interface Loaded extends Pick<Loading, 'reads' | 'others' | 'isStale' | 'isPending'> {
  data: unknown;
  json: string;
  /** False when the load went without something, such as a cache's first value. */
  isWhole: boolean;
  /** A slot's id outlasts these: a config's function can give it new code, and an edit a new `ttlMs`. */
  load: Slot['definition']['load'];
  ttlMs: number;
  env: Env;
}

/** What is remembered of a slot's `load`, for one session, transcript and working folder. */
export interface LoadEntry extends Renewable<Loaded> {
  lateRuns: number;
}

export function newLoadEntry(): LoadEntry {
  return { ...newRenewable<Loaded>(), lateRuns: 0 };
}

/** This frame's outcome for another segment: the config's first of that kind, or else one with no options. */
function outcomeOfOther(run: FrameRun, definition: Slot['definition']): Promise<Outcome> {
  const known = [...run.rows.flat(), ...run.outcomes.keys()].find((slot) => slot.definition === definition);
  const { build, restrictUnlisted = (slot) => slot } = run.request;
  return outcomeOf(run, known ?? restrictUnlisted(unlistedSlot(definition, build)));
}

async function runLoad(run: FrameRun, slot: Slot, entry: LoadEntry): Promise<Loaded> {
  const startedMs = performance.now();
  const loading: Loading = {
    work: run.openWork(slot),
    reads: newReads(run.moment, slot.ttlMs),
    others: new Map(),
    isStale: false,
    isPending: false,
    outcomeOf: (definition) => outcomeOfOther(run, definition),
  };
  try {
    const context = contextFor(run, slot, loading);
    const json =
      jsonOf(
        await loading.work.hold(() => run.guard.run(slot, 'load', () => slot.load?.(context, loading))),
      ) ?? 'null';
    // The same data stays the same object, which tells whatever was made from it that it still holds.
    const data: unknown = json === entry.last?.value.json ? entry.last.value.data : JSON.parse(json);
    const isWhole = (run.leftOver.get(slot) ?? []).every((unfinished) => unfinished === entry.running?.done);
    const { reads, others, isStale, isPending } = loading;
    return {
      data,
      json,
      isWhole,
      reads,
      others,
      isStale,
      isPending,
      load: slot.definition.load,
      ttlMs: slot.ttlMs,
      env: run.request.env,
    };
  } finally {
    // Built-ins do not block. One that answered while its frame still waited was held up only by a busy machine.
    const isLate = performance.now() - startedMs > run.budgetMs && !(slot.isBuiltIn && run.isOpen);
    entry.lateRuns = isLate ? entry.lateRuns + 1 : 0;
  }
}

/** Whether running a pure `load` again would give the same. */
async function isUnchanged(run: FrameRun, slot: Slot, loaded: Loaded): Promise<boolean> {
  const { env } = run.request;
  const isSameSetUp =
    loaded.load === slot.definition.load &&
    loaded.ttlMs === slot.ttlMs &&
    (loaded.env === env || isDeepStrictEqual(loaded.env, env));
  if (!slot.isPure || !loaded.isWhole || !isSameSetUp || !stillHolds(loaded.reads, run.moment)) return false;
  for (const [definition, then] of loaded.others) {
    const { data, status } = await outcomeOfOther(run, definition);
    if (data !== then.data || status !== then.status) return false;
  }
  return true;
}

function answerOf(slot: Slot, { data, isStale, isPending }: Loaded, ms: number): Outcome {
  return { slot, status: data === null ? 'empty' : isStale ? 'stale' : 'ok', data, isPending, ms };
}

/** What a slot shows when its `load` has not answered for this frame. */
function lastKnown(run: FrameRun, slot: Slot, entry: LoadEntry, ms: number): Outcome {
  if (entry.running) run.leave(slot, entry.running.done);
  const late: Outcome = { slot, status: 'late', data: null, ms };
  const { failure } = entry;
  if (failure?.pauseMs && !(failure.error instanceof Blocked))
    return { ...late, status: 'error', error: failure.error };
  const isStale = expiredMsOf(entry, slot.ttlMs, run) > 0;
  const loaded = entry.last?.value;
  if (!loaded || (isStale && loaded.data === null)) return late;
  return answerOf(slot, { ...loaded, isStale: isStale || loaded.isStale }, ms);
}

async function load(run: FrameRun, slot: Slot): Promise<Outcome> {
  if (!slot.load) return { slot, status: 'ok', data: null, ms: 0 };
  const entry = run.loads.recall(`${slot.id}\0${run.place}`, slot.ttlMs);
  const before = { ...entry };
  const loaded = entry.failure ? undefined : entry.last?.value;
  if (loaded && (await isUnchanged(run, slot, loaded))) return answerOf(slot, loaded, 0);

  const isSlow = entry.lateRuns >= (run.isRedraw ? 1 : SLOW_AFTER);
  // Starting at half-life lets the new data arrive before the old goes stale.
  const isHalfSpent = !run.isRedraw && expiredMsOf(entry, slot.ttlMs, run) >= -slot.ttlMs / 2;
  const isDue = !isSlow || isHalfSpent || entry.last?.value.isWhole === false;
  if (!isDue || !mayRenew(entry, run)) return lastKnown(run, slot, entry, 0);

  const startedMs = performance.now();
  const done = renew(entry, { run, slot, cheapMs: run.budgetMs }, () => runLoad(run, slot, entry));
  if (!isSlow) await Promise.race([done, run.deadline()]);
  const ms = performance.now() - startedMs;
  const { last, failure } = entry;
  if (last && last !== before.last) return answerOf(slot, last.value, ms);
  const hasFailed = failure && failure !== before.failure && !(failure.error instanceof Blocked);
  return hasFailed
    ? { slot, status: 'error', data: null, ms, error: failure.error }
    : lastKnown(run, slot, entry, ms);
}

/** What a slot has to show by the frame's deadline. Its `load` runs once at most, however often this is asked. */
export function outcomeOf(run: FrameRun, slot: Slot): Promise<Outcome> {
  const known = run.outcomes.get(slot);
  if (known) return known;
  // Noted before the load starts, so that two segments which ask for each other wait instead of recursing.
  const outcome = Promise.resolve().then(() => load(run, slot));
  run.outcomes.set(slot, outcome);
  return outcome;
}
