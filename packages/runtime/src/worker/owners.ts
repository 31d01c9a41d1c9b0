import { createHook, executionAsyncResource } from 'node:async_hooks';
import { getHeapStatistics } from 'node:v8';
import type { Guard, Phase, Slot } from '@statusline-kit/core/runner';
import { type FromWorker, MAX_GROWTH_BYTES, SHARED } from '../threads';

const OWNER = Symbol('owner');

/** One phase of one slot, as a positive 32-bit number. */
export function ownerOf({ id }: Slot, phase: Phase): number {
  return 2 * Number.parseInt(id.slice(0, 7), 16) + (phase === 'load' ? 1 : 2);
}

/** A guard that cuts nothing off. It tells the supervisor whose code is running, so that it can. */
export interface OwnerGuard extends Guard {
  /** The name of the segment whose code is running. */
  runningName(): string | undefined;
}

function bytesInUse(): number {
  const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return heap + buffers;
}

export function trackOwners(shared: Int32Array, tell: (message: FromWorker) => void): OwnerGuard {
  const accounts = new Map<number, { name: string; takenBytes: number }>();
  let current = 0;
  let bytesAtSwitch = 0;

  function switchTo(next: number): void {
    if (next === current) return;
    const bytes = bytesInUse();
    const account = accounts.get(current);
    if (account) account.takenBytes += Math.max(0, bytes - bytesAtSwitch);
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
    init: (_id, _type, _trigger, resource) => void Reflect.set(resource, OWNER, current),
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
    excuse: (task) => asOwner(0, task),
    runningName: () => accounts.get(current)?.name,
  };
}
