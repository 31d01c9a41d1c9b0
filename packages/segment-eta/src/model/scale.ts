/** Times under this many seconds all count as this, in the fit and in the scores. */
export const FLOOR_S = 10;

/** An end within this many seconds is soon. */
export const SOON_S = 60;

/** The model and the scores measure a time in doublings. */
export function logOf(seconds: number): number {
  return Math.log2(Math.max(FLOOR_S, seconds));
}

/** The log of a rough time left for a turn, from elapsed time alone. The model predicts the distance from it. */
export function baseline(elapsedS: number): number {
  return Math.log2(0.85 * elapsedS + 40);
}

/** Grows by a half with each doubling. */
export function size(count: number): number {
  return Math.log2(1 + count) / 2;
}
