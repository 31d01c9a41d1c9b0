import { createHook, executionAsyncResource } from 'node:async_hooks';
import { getHeapStatistics } from 'node:v8';
import type { Guard, Phase, Slot } from '@statusline-kit/core/runner';
import { type FromWorker, MAX_GROWTH_BYTES, SHARED } from '../threads';

const OWNER = Symbol('owner');

/** One phase of one slot, as a positive 32-bit number. */
export function ownerOf({ id }: Pick<Slot, 'id'>, phase: Phase): number {
  return 2 * Number.parseInt(id.slice(0, 7), 16) + (phase === 'load' ? 1 : 2);
}

/** A guard that cuts nothing off. It tells the supervisor whose code is running, so that it can. */
export interface OwnerGuard extends Guard {
  /** The name of the segment whose code is running. */
  runningName(): string | undefined;
  /** Runs code that has a time limit of its own. Only the timers and promises that it leaves are the owner's. */
  adopt<T>(owner: number, task: () => T): T;
  clearAdoptedTimers(): void;
}

function bytesInUse(): number {
  const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return heap + buffers;
}

export function trackOwners(shared: Int32Array, tell: (message: FromWorker) => void): OwnerGuard {
  const accounts = new Map<number, { name: string; takenBytes: number }>();
  const adopters = new Set<number>();
  const adoptedTimers = new Set<NodeJS.Timeout>();
  let adopter = 0;
  let current = 0;
  let bytesAtSwitch = 0;

  function switchTo(next: number): void {
    if (next === current) return;
    const bytes = bytesInUse();
    const account = accounts.get(current);
    // While little is in use, all that anybody took has been given back.
    if (account)
      account.takenBytes =
        bytes < MAX_GROWTH_BYTES / 8 ? 0 : account.takenBytes + Math.max(0, bytes - bytesAtSwitch);
    if (account && bytes > MAX_GROWTH_BYTES / 2 && account.takenBytes > bytes / 2)
      tell({ kind: 'hungry', owner: current });
    bytesAtSwitch = bytes;
    current = next;
    Atomics.store(shared, SHARED.running, next);
  }

  function asOwner<T>(owner: number, task: () => T): T {
    const previous = current;
    switchTo(owner);
    try {
      return task();
    } finally {
      switchTo(previous);
    }
  }

  // Every timer, promise and callback belongs to whoever was running when it was made.
  const hook = createHook({
    init(_id, type, _trigger, resource: NodeJS.Timeout) {
      Reflect.set(resource, OWNER, adopter || current);
      if (adopter) adopters.add(adopter);
      if (type === 'Timeout' && adopters.has(adopter || current)) adoptedTimers.add(resource);
    },
    before: () => switchTo(Reflect.get(executionAsyncResource(), OWNER) ?? 0),
    after: () => switchTo(0),
  });

  return {
    run(slot, phase, task) {
      // The hook slows every promise, so a config of built-ins alone goes without it.
      if (slot.isBuiltIn) return task();
      const owner = ownerOf(slot, phase);
      if (!accounts.has(owner)) {
        accounts.set(owner, { name: slot.name, takenBytes: 0 });
        hook.enable();
      }
      return asOwner(owner, task);
    },
    excuse: (task) => (current === 0 ? task() : asOwner(0, task)),
    adopt(owner, task) {
      adopter = owner;
      hook.enable();
      try {
        return task();
      } finally {
        adopter = 0;
        if (accounts.size + adopters.size === 0) hook.disable();
      }
    },
    clearAdoptedTimers() {
      for (const timer of adoptedTimers) clearTimeout(timer);
      adoptedTimers.clear();
    },
    runningName: () => accounts.get(current)?.name,
  };
}
