import { recordError } from '@statusline-kit/core/errors';
import { Blocked, type Phase, type Slot } from '@statusline-kit/core/runner';
import type { Offence } from '../threads';
import { ownerOf } from './owners';

/** How long the line itself names a segment that has just been moved apart. */
const NOTICE_MS = 10_000;

export interface Restraint {
  offences: readonly Offence[];
  state: string;
  /** Stands in for a `load` that blocks. `null` where there is no later frame that could show its data. */
  loadApart: ((slot: Slot) => Slot['load']) | null;
}

export interface Restrained {
  rows: Slot[][];
  /** The same for a slot that is in no row. */
  restrainUnlisted(slot: Slot): Slot;
  /** The slots that load apart. */
  apart: string[];
  notices: string[];
}

function causeOf(slot: Slot, phase: Phase, { kind }: Offence): string {
  if (kind === 'blocked') return new Blocked(slot, phase).message;
  return `${slot.name} ${kind === 'memory' ? 'took hundreds of MiB' : "ended the engine's worker"} in ${phase}`;
}

/** The rows, with each segment that has cost a worker kept from doing it again. */
export function restrain(rows: Slot[][], { offences, state, loadApart }: Restraint): Restrained {
  const apart: string[] = [];
  const notices: string[] = [];

  function restrainIn(slot: Slot, phase: Phase, isListed: boolean): Slot {
    const offence = offences.find(({ owner }) => owner === ownerOf(slot, phase));
    if (!offence) return slot;
    const cause = causeOf(slot, phase, offence);
    if (phase === 'load' && offence.kind === 'blocked' && loadApart && isListed) {
      apart.push(slot.id);
      if (Date.now() - offence.at < NOTICE_MS) {
        recordError(state, slot.name, cause);
        notices.push(`${slot.name} blocks, so it loads apart: run statusline doctor`);
      }
      return { ...slot, load: loadApart(slot) };
    }
    // With no data, none of the code that draws it is reached.
    return { ...slot, when: phase === 'render' || slot.when, load: () => Promise.reject(new Error(cause)) };
  }

  return {
    rows: rows.map((row) => row.map((slot) => restrainIn(restrainIn(slot, 'load', true), 'render', true))),
    restrainUnlisted: (slot) => restrainIn(slot, 'load', false),
    apart,
    notices,
  };
}
