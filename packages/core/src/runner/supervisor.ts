import { createHook, executionAsyncId } from 'node:async_hooks';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { fingerprint } from '../state/fingerprint';
import { openShelf } from '../state/shelf';
import { hasCode } from '../state/write';
import { collectBlame, openBlameNote } from './blame';
import { recordError } from './errors';
import { openQuarantine, type Phase } from './quarantine';
import type { Slot } from './slot';
import { elapsedMs } from './stopwatch';

const TASK = Symbol.for('statusline-kit.task');

/** Thrown in place of the result of code that blocked the process. */
export class Blocked extends Error {}

/** Stands between the runner and code from a config or a package, which may do anything. */
export interface Supervisor {
  /** Runs a slot's synchronous code, and cuts it off if it loops. Callbacks that it leaves are followed too. */
  run<T>(slot: Slot, phase: Phase, task: () => T): T;
  /** Runs our own code, which a slot called, without holding the slot to account for it. */
  excuse<T>(task: () => T): T;
  isSupervised(slot: Slot): boolean;
  /** The phase in which a slot blocks, if it is known to. */
  quarantined(slot: Slot): Phase | null;
  reconsider(slot: Slot): void;
  /** The time that blocking slots have taken from the others. */
  lostMs(): number;
  close(): void;
}

export interface SupervisorJob {
  slots: readonly Slot[];
  state: string;
  buildId: string;
  /** Holding the process for longer than this is blocking it. */
  limitMs: number;
  /** False in the background, where blocking is noted but allowed. */
  cutsOff: boolean;
}

/** For a config of built-ins alone, which then pays for none of this. */
const UNNEEDED: Supervisor = {
  run: (_slot, _phase, task) => task(),
  excuse: (task) => task(),
  isSupervised: () => false,
  quarantined: () => null,
  reconsider() {},
  lostMs: () => 0,
  close() {},
};

export function openSupervisor({ slots, state, buildId, limitMs, cutsOff }: SupervisorJob): Supervisor {
  if (slots.length === 0) return UNNEEDED;
  const notes = join(state, 'cache', 'running');
  const quarantine = openQuarantine(openShelf(join(state, 'cache')), fingerprint(buildId));
  const culprits = collectBlame(notes, limitMs);
  for (const slot of slots) {
    for (const phase of ['load', 'render'] as const) {
      const isBlamed = culprits.includes(`${quarantine.idOf(slot)} ${phase}`);
      if (isBlamed && quarantine.phaseOf(slot) === null) quarantine.add(slot, phase);
    }
  }

  type Owner = { slot: Slot; phase: Phase } | undefined;
  const note = openBlameNote(notes);
  const owners = new Map<number, Owner>();
  const callTask = new Script(`globalThis[Symbol.for('${TASK.description}')]()`);
  let current: Owner;
  let since = 0;
  let lostMs = 0;

  function blocked(slot: Slot, phase: Phase): Blocked {
    return new Blocked(
      `${slot.name} blocks the process in ${phase}: keep loops short, and wait only in load, with exec and not execSync`,
    );
  }

  function switchTo(next: Owner): void {
    if (next === current) return;
    const heldMs = elapsedMs() - since;
    if (current && heldMs > limitMs) {
      lostMs += heldMs;
      quarantine.add(current.slot, current.phase);
      recordError(state, current.slot.name, blocked(current.slot, current.phase));
    }
    note.write(next ? `${quarantine.idOf(next.slot)} ${next.phase}` : '');
    current = next;
    since = elapsedMs();
  }

  function asOwner<T>(owner: Owner, task: () => T): T {
    const previous = current;
    switchTo(owner);
    try {
      return task();
    } finally {
      switchTo(previous);
    }
  }

  function withTimeout<T>(task: () => T): T {
    Reflect.set(globalThis, TASK, task);
    return callTask.runInThisContext({ timeout: Math.ceil(limitMs) + 1, displayErrors: false });
  }

  // Every timer, promise and callback belongs to whoever was running when it was made.
  const hook = createHook({
    init: (id) => void (current && owners.set(id, current)),
    before: (id) => switchTo(owners.get(id)),
    after: () => switchTo(undefined),
  }).enable();

  function noteStrayError(error: unknown): void {
    const owner = current ?? owners.get(executionAsyncId());
    if (owner) recordError(state, owner.slot.name, error);
  }
  process.on('uncaughtExceptionMonitor', noteStrayError);

  const isSupervised = (slot: Slot): boolean => slots.includes(slot);
  return {
    run(slot, phase, task) {
      if (!isSupervised(slot)) return task();
      if (cutsOff && quarantine.phaseOf(slot) === phase) throw blocked(slot, phase);
      try {
        return asOwner({ slot, phase }, cutsOff ? () => withTimeout(task) : task);
      } catch (error) {
        throw hasCode(error, 'ERR_SCRIPT_EXECUTION_TIMEOUT') ? blocked(slot, phase) : error;
      }
    },
    excuse: (task) => asOwner(undefined, task),
    isSupervised,
    quarantined: (slot) => (isSupervised(slot) ? quarantine.phaseOf(slot) : null),
    reconsider: quarantine.reconsider,
    lostMs: () => lostMs,
    close() {
      hook.disable();
      process.off('uncaughtExceptionMonitor', noteStrayError);
      note.remove();
    },
  };
}
