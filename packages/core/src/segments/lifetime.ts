/** The `ttlMs` of a segment that is drawn from the input and the clock alone: a change to either redraws it anyway. */
export const INPUT_ONLY_TTL_MS = 3_600_000;
