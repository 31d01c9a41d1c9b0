import type { Shelf } from '../state/shelf';
import type { Slot } from './slot';

/** How long a segment that is known to block must behave in the background before it runs in a frame again. */
const PROBATION_MS = 10 * 60_000;

export type Phase = 'load' | 'render';

interface Entry {
  /** `null` once it has been let back. */
  phase: Phase | null;
  /** When it was last held to block. */
  at: number;
  /** One offence proves nothing: a stalled machine or a cancelled run can make any code look guilty. */
  isProven: boolean;
}

/** The segments that block the process, and so run only in the background. A changed config starts afresh. */
export interface Quarantine {
  /** Names a slot across processes. */
  idOf(slot: Slot): string;
  phaseOf(slot: Slot): Phase | null;
  add(slot: Slot, phase: Phase): void;
  /** For a slot that has just run in the background. */
  reconsider(slot: Slot): void;
}

export function openQuarantine(shelf: Shelf, buildId: string): Quarantine {
  const entries = new Map<Slot, Entry | undefined>();
  const idOf = (slot: Slot): string => `${buildId}-${slot.key}`;
  const keyOf = (slot: Slot): string => `quarantine-${idOf(slot)}`;
  const isRecent = (entry: Entry): boolean => Math.abs(Date.now() - entry.at) < PROBATION_MS;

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
    add(slot, phase) {
      const earlier = entryOf(slot);
      save(slot, { phase, at: Date.now(), isProven: earlier !== undefined && isRecent(earlier) });
    },
    reconsider(slot) {
      const entry = entryOf(slot);
      if (entry && !(entry.isProven && isRecent(entry))) save(slot, { ...entry, phase: null });
    },
  };
}
