const MAX_OUTPUT_RESERVE = 20_000;
const MARGIN = 13_000;

/** Where the host compacts a window, given `CLAUDE_CODE_MAX_OUTPUT_TOKENS`. */
export function defaultThreshold(window: number, maxOutputTokens: number | null): number {
  return window - Math.min(maxOutputTokens ?? MAX_OUTPUT_RESERVE, MAX_OUTPUT_RESERVE) - MARGIN;
}

/** Applies `CLAUDE_AUTOCOMPACT_PCT_OVERRIDE`, which the host obeys but leaves out of the threshold it reports. */
export function withOverride(threshold: number, override: string | undefined): number {
  const percent = Number.parseFloat(override ?? '');
  return percent > 0 ? Math.min(threshold, Math.floor(((threshold + MARGIN) * percent) / 100)) : threshold;
}
