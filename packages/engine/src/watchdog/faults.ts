/** What becomes of a segment that has cost an engine. */
import { Blocked, type Phase, type Problem, recordError, type Slot } from '@statusline-kit/core/internal';
import type { Fault } from '../protocol';

/** A stalled machine can make any code look slow, so a first fault is forgotten after this long. A prompt repeat is not. */
const RETRY_AFTER_MS = 10 * 60_000;
/** How long the line itself names a segment that has just been moved apart. */
const NOTICE_MS = 10_000;

/** One phase of the code that has this fingerprint, as a positive 32-bit number. */
export function ownerOf(id: string, phase: Phase): number {
  return 2 * Number.parseInt(id.slice(0, 7), 16) + (phase === 'load' ? 1 : 2);
}

export function faultsInForce(faults: readonly Fault[], now: number): Fault[] {
  const isRepeat = ({ owner, at }: Fault): boolean =>
    faults.some((other) => other.owner === owner && other.at < at && at - other.at < 2 * RETRY_AFTER_MS);
  return faults.filter((fault) => now - fault.at < RETRY_AFTER_MS || isRepeat(fault)).reverse();
}

export interface Restriction {
  faults: readonly Fault[];
  state: string;
  /** Stands in for a `load` that blocks. `null` where there is no later frame that could show its data. */
  loadApart: ((slot: Slot) => Slot['load']) | null;
}

export interface Restricted {
  rows: Slot[][];
  /** The same for a slot that is in no row. */
  restrictUnlisted(slot: Slot): Slot;
  /** The slots that load apart. */
  apart: string[];
  notices: Problem[];
}

/** The rows, with each segment that is at fault kept from doing it again. */
export function restrict(rows: Slot[][], { faults, state, loadApart }: Restriction): Restricted {
  const apart: string[] = [];
  const notices: Problem[] = [];

  function restrictIn(slot: Slot, phase: Phase, isListed: boolean): Slot {
    const fault = faults.find(({ owner }) => owner === ownerOf(slot.id, phase));
    if (!fault) return slot;
    const isBlocked = fault.kind === 'blocked';
    const cause = isBlocked
      ? new Blocked(slot, phase).message
      : `${slot.name} took hundreds of MiB in ${phase}`;
    if (phase === 'load' && isBlocked && loadApart && isListed) {
      apart.push(slot.id);
      if (Date.now() - fault.at < NOTICE_MS) {
        recordError(state, slot.name, cause);
        notices.push({ cause: `${slot.name} blocks, so it loads apart`, command: 'statusline doctor' });
      }
      return { ...slot, isPure: false, load: loadApart(slot) };
    }
    // With no data, none of the code that draws it is reached.
    return { ...slot, when: phase === 'render' || slot.when, load: () => Promise.reject(new Error(cause)) };
  }

  const restrictListed = (slot: Slot): Slot => restrictIn(restrictIn(slot, 'load', true), 'render', true);
  return {
    rows: faults.length === 0 ? rows : rows.map((row) => row.map(restrictListed)),
    restrictUnlisted: (slot) => restrictIn(slot, 'load', false),
    apart,
    notices,
  };
}
