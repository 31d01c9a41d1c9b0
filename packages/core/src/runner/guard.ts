import { Script } from 'node:vm';
import { hasCode } from '../state/attempt';
import type { Slot } from './slot';

const TASK = Symbol.for('statusline-kit.task');

export type Phase = 'load' | 'render';

/** Stands between the runner and code from a config or a package, which may never return. */
export interface Guard {
  /** Runs a slot's own code. */
  run<T>(slot: Slot, phase: Phase, task: () => T): T;
  /** Runs our own code for a slot. The time that it takes is not the slot's. */
  unguarded<T>(task: () => T): T;
}

/** Thrown in place of the result of code that held on to its thread. */
export class Blocked extends Error {
  constructor(slot: Slot, phase: Phase) {
    super(
      `${slot.name} blocks in ${phase}: keep loops and reducers' steps short, and wait only in load, with exec and not execSync`,
    );
  }
}

/** For previews and tests, which have no other thread to watch them: a loop is cut off where it runs. */
export function timeLimit(limitMs: number): Guard {
  const callTask = new Script(`globalThis[Symbol.for('${TASK.description}')]()`);
  return {
    run(slot, phase, task) {
      if (slot.isBuiltIn) return task();
      Reflect.set(globalThis, TASK, task);
      try {
        return callTask.runInThisContext({ timeout: Math.ceil(limitMs), displayErrors: false });
      } catch (error) {
        throw hasCode(error, 'ERR_SCRIPT_EXECUTION_TIMEOUT') ? new Blocked(slot, phase) : error;
      }
    },
    unguarded: (task) => task(),
  };
}
