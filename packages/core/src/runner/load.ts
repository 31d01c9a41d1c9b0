import { contextFor } from './context';
import { asJson } from './data';
import { loadId, recallLastData, saveLastData } from './last-data';
import type { Run } from './run';
import type { Outcome, Slot } from './slot';
import { elapsedMs } from './stopwatch';
import { Blocked } from './supervisor';

/** A load that waits on nothing is over within so many turns of the promise queue, and Node's timers never start. */
const PROMPT_TURNS = 100;

/** Runs one slot's `load` to its end. `null` means that it was cut off for blocking. */
async function load(run: Run, slot: Slot): Promise<Outcome | null> {
  const { definition } = slot;
  if (!definition.load) return { slot, status: 'ok', data: null, ms: 0 };
  const startedMs = elapsedMs();
  let isStale = false;
  const context = contextFor(run, slot, {
    onStale() {
      isStale = true;
    },
    onPartial: () => run.leftOver.set(loadId(run, slot), slot),
  });
  try {
    const answer = await run.supervisor.run(slot, 'load', () => definition.load?.(context));
    const data = asJson(answer) ?? null;
    const status = data === null ? 'empty' : isStale ? 'stale' : 'ok';
    return { slot, status, data, ms: elapsedMs() - startedMs };
  } catch (error) {
    if (error instanceof Blocked) return null;
    return { slot, status: 'error', data: null, ms: elapsedMs() - startedMs, error };
  }
}

/**
 * Runs the slots' loads side by side, and gives `onLoaded` each answer that comes within `limitMs`. Time that a
 * blocking slot takes from the others is given back to them.
 */
export async function loadAll(
  run: Run,
  slots: readonly Slot[],
  limitMs: number,
  onLoaded: (outcome: Outcome) => void,
): Promise<void> {
  const startedMs = elapsedMs();
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;
  const loads = slots.map(async (slot) => {
    const outcome = await load(run, slot);
    if (outcome && !isOver) onLoaded(outcome);
  });
  async function deadline(): Promise<void> {
    for (let turn = 0; turn < PROMPT_TURNS && !isOver; turn++) await null;
    while (!isOver) {
      const leftMs = startedMs + limitMs + run.supervisor.lostMs() - elapsedMs();
      // Timers fire before I/O is looked at, and an answer that has already arrived is in time.
      if (leftMs <= 0) return new Promise((resolve) => setImmediate(resolve));
      await new Promise((resolve) => {
        timer = setTimeout(resolve, leftMs);
      });
    }
  }
  await Promise.race([Promise.all(loads), deadline()]);
  isOver = true;
  if (timer) clearTimeout(timer);
  run.stopLoading();
}

/** Every slot's outcome within the budget. Those that did not answer show their last data, and are left over. */
export async function loadFrame(run: Run): Promise<Outcome[][]> {
  const { supervisor } = run;
  const startedMs = elapsedMs();
  const answers = new Map<Slot, Outcome>();
  await loadAll(run, run.rows.flat(), run.budgetMs, (outcome) => answers.set(outcome.slot, outcome));

  function settle(slot: Slot): Outcome {
    const answer = answers.get(slot);
    const quarantined = supervisor.quarantined(slot);
    if (quarantined === 'render') run.leftOver.set(loadId(run, slot), slot);
    if (answer) {
      // A built-in waits only inside `cache`, which has a last value of its own.
      const mayBeLateNextTime = slot.definition.load && supervisor.isSupervised(slot);
      if (mayBeLateNextTime && (answer.status === 'ok' || answer.status === 'empty'))
        saveLastData(run, answer);
      return answer;
    }
    const { outcome, ageMs } = recallLastData(run, slot, quarantined ? 0 : elapsedMs() - startedMs);
    // Asking at half-life lets the new data arrive before the old goes stale.
    const renewInMs = slot.ttlMs / 2 - ageMs;
    if (renewInMs <= 0) run.leftOver.set(loadId(run, slot), slot);
    else run.expireBy(run.job.now + renewInMs);
    return outcome;
  }
  return run.rows.map((row) => row.map(settle));
}
