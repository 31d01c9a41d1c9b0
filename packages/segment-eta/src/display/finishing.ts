/**
 * It is said once the model gives an end within a minute this chance, and taken back when that falls below the second.
 * The model is cautious: in cross-validation, four in five such ends came.
 */
const SAY_AT = 0.63;
const TAKE_BACK_AT = 0.45;
/** The chance often leaps at a result and falls at the next call, so it must last this long. */
const CONFIRM_MS = 3000;
/** After this long with no look there is nothing to flicker against, and the chance is believed at once. */
const UNWATCHED_MS = 6000;
/** Either answer stays for at least this long. */
const HOLD_MS = 15_000;

export const FINISHING_STATES = ['likely', 'said', 'taken-back'] as const;

/** Whether the line says `finishing`, and since when. */
export interface Finishing {
  state: (typeof FINISHING_STATES)[number];
  since: number;
}

export interface Look {
  /** The chance of an end within a minute. */
  soon: number;
  now: number;
  /** The last look, or else the start of the work. */
  seenAt: number;
}

/** `null` while the end is not likely. */
export function nextFinishing(saved: Finishing | null, { soon, now, seenAt }: Look): Finishing | null {
  if (saved && saved.state !== 'likely' && now - saved.since < HOLD_MS) return saved;
  if (saved?.state === 'said') return soon >= TAKE_BACK_AT ? saved : { state: 'taken-back', since: now };
  if (soon < SAY_AT) return null;
  const likely: Finishing = saved?.state === 'likely' ? saved : { state: 'likely', since: now };
  const isSure = now - likely.since >= CONFIRM_MS || now - seenAt > UNWATCHED_MS;
  return isSure ? { state: 'said', since: now } : likely;
}

export function isSaid(finishing: Finishing | null): boolean {
  return finishing?.state === 'said';
}
