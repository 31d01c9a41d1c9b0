import type { Shelf } from '../state/shelf';
import type { Slot } from './slot';

/** How long a segment that was seen to block must behave in the background before it runs in a frame again. */
const PROBATION_MS = 60_000;

export type Phase = 'load' | 'render';

interface Entry {
  phase: Phase;
  /** When it was last seen to block. 0 when a process merely died in its code, which can happen to anyone. */
  blockedAt: number;
}

/** The segments that block the process, and so run only in the background. A changed config starts afresh. */
export interface Quarantine {
  /** Names a slot across processes. */
  idOf(slot: Slot): string;
  phaseOf(slot: Slot): Phase | null;
  suspect(slot: Slot, phase: Phase): void;
  convict(slot: Slot, phase: Phase): void;
  /** For a slot that has just run in the background without blocking. */
  reconsider(slot: Slot): void;
}

export function openQuarantine(shelf: Shelf, buildId: string): Quarantine {
  const entries = new Map<Slot, Entry | undefined>();
  const idOf = (slot: Slot): string => `${buildId}-${slot.key}`;
  const keyOf = (slot: Slot): string => `quarantine-${idOf(slot)}`;

  function entryOf(slot: Slot): Entry | undefined {
    if (!entries.has(slot)) entries.set(slot, shelf.get<Entry>(keyOf(slot)));
    return entries.get(slot);
  }

  function save(slot: Slot, entry: Entry): void {
    entries.set(slot, entry);
    shelf.set(keyOf(slot), entry);
  }

  return {
    idOf,
    phaseOf: (slot) => entryOf(slot)?.phase ?? null,
    suspect(slot, phase) {
      if (!entryOf(slot)) save(slot, { phase, blockedAt: 0 });
    },
    convict: (slot, phase) => save(slot, { phase, blockedAt: Date.now() }),
    reconsider(slot) {
      const entry = entryOf(slot);
      if (entry && Date.now() - entry.blockedAt > PROBATION_MS) shelf.delete(keyOf(slot));
    },
  };
}
