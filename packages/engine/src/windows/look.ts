import { git } from '@statusline-kit/config/kit';
import { defineSegment, isFields, type Segment } from '@statusline-kit/core';
import {
  type FrameRequest,
  type ParsedInput,
  type Runner,
  type Slot,
  slotsOf,
} from '@statusline-kit/core/runner';
import type { Watched } from '@statusline-kit/core/state';
import { type Sighting, sight } from './sighting';

/** A refresh, as far as it is needed to look at its window again later. */
export type Refresh = Pick<
  FrameRequest,
  'config' | 'build' | 'rows' | 'restrictUnlisted' | 'rawInput' | 'env'
> & {
  parsed: ParsedInput;
};

function slotOf(segment: Segment): Slot {
  const slot = slotsOf({ lines: [segment] }, { id: 'window', isBuiltIn: () => true })[0]?.[0];
  if (!slot) throw new Error(`${segment.definition.name} has no slot`);
  return slot;
}

const SIGHT = slotOf(defineSegment({ name: 'window', load: sight, render: () => null })());
const BRANCH = slotOf(git({ status: false }));

function isSighting(data: unknown): data is Sighting {
  return isFields(data);
}

/** `null` when the look failed, or ran out of time. */
export async function lookAt(runner: Runner, refresh: Refresh, now: number): Promise<Sighting | null> {
  const data = await runner.load({ ...refresh, now }, SIGHT);
  return isSighting(data) ? data : null;
}

/** The paths that the answer depends on are noted in `watched`. */
export async function branchOf(runner: Runner, refresh: Refresh, watched: Watched): Promise<string | null> {
  const data = await runner.load({ ...refresh, now: Date.now(), watched }, BRANCH);
  return isFields(data) && typeof data.branch === 'string' ? data.branch : null;
}
