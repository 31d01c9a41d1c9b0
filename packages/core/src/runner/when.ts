import { holds } from '../layout/condition';
import { blankView, type Setting } from '../layout/frame';
import type { FrameRun } from './run';
import type { Slot } from './slot';

/** Tries a slot's `when` with no data. `null` when it throws, which drawing then reports. */
function tryWithoutData(
  run: FrameRun,
  slot: Slot,
  setting: Setting,
): { passes: boolean; readsData: boolean } | null {
  const { when } = slot;
  if (typeof when === 'boolean') return { passes: when, readsData: false };
  if (typeof when === 'object') return { passes: holds(when, {}, () => null), readsData: true };
  let readsData = false;
  const view = {
    ...blankView(setting, slot),
    get data() {
      readsData = true;
      return {};
    },
  };
  try {
    const passes = Boolean(run.guard.run(slot, 'render', () => when(view)));
    return { passes, readsData };
  } catch {
    return null;
  }
}

/** Whether `when` hides the slot whatever its data, so that its `load` need not run. */
export function isRuledOut(run: FrameRun, slot: Slot, setting: Setting): boolean {
  const trial = slot.load && tryWithoutData(run, slot, setting);
  return trial?.passes === false && !trial.readsData;
}

/** Whether `when` hides a slot that has no data, because its `load` failed. */
export function hidesFailure(run: FrameRun, slot: Slot, setting: Setting): boolean {
  return tryWithoutData(run, slot, setting)?.passes === false;
}
