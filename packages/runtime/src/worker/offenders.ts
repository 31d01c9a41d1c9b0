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
  loadApart: ((slot: Slot) => NonNullable<Slot['definition']['load']>) | null;
}

export interface Restrained {
  rows: Slot[][];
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
  const restrained: Restrained = { rows, apart: [], notices: [] };

  function restrainIn(slot: Slot, phase: Phase): Slot {
    const offence = offences.find(({ owner }) => owner === ownerOf(slot, phase));
    if (!offence) return slot;
    const cause = causeOf(slot, phase, offence);
    if (phase === 'load' && offence.kind === 'blocked' && loadApart) {
      restrained.apart.push(slot.id);
      if (Date.now() - offence.at < NOTICE_MS) {
        recordError(state, slot.name, cause);
        restrained.notices.push(`${slot.name} blocks, so it loads apart: run statusline doctor`);
      }
      return { ...slot, definition: { ...slot.definition, load: loadApart(slot) } };
    }
    const fail = (): never => {
      throw new Error(cause);
    };
    // With no data, none of the code that draws it is reached.
    return { ...slot, when: phase === 'render' || slot.when, definition: { ...slot.definition, load: fail } };
  }

  if (offences.length > 0)
    restrained.rows = rows.map((row) => row.map((slot) => restrainIn(restrainIn(slot, 'load'), 'render')));
  return restrained;
}
