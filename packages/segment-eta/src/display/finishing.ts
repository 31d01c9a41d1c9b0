/**
 * It is said once the model gives an end within a minute this chance, and taken back when that falls below the second.
 * The model is cautious: in cross-validation, four in five such ends came.
 */
const SAY_AT = 0.64;
const TAKE_BACK_AT = 0.58;
/** Either answer stays for at least this long. */
const HOLD_MS = 15_000;

/** Whether the line says `finishing`, and since when. */
export interface Finishing {
  isOn: boolean;
  changedAt: number;
}

/** `soon` is the chance of an end within a minute. `null` until it has first been said. */
export function nextFinishing(saved: Finishing | null, soon: number, now: number): Finishing | null {
  if (saved && Math.abs(now - saved.changedAt) < HOLD_MS) return saved;
  const wasOn = saved?.isOn === true;
  const isOn = soon >= (wasOn ? TAKE_BACK_AT : SAY_AT);
  return isOn === wasOn ? saved : { isOn, changedAt: now };
}
