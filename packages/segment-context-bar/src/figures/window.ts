/** The host says how many tokens are used, and what whole percentage of the compaction window that is. */
export interface Usage {
  used: number;
  percent: number;
}

export interface ContextWindow {
  tokens: number;
  isSettled: boolean;
}

/** A reading settles the window once the sizes that fit it lie this close together. */
const SETTLED_SPREAD = 0.06;

/** People and experiments choose round windows, so the roundest size that fits is the likeliest. */
const ROUND_STEPS = [1_000_000, 100_000, 50_000, 10_000, 1000, 1];

/** The smallest and the largest window that give this reading. */
function bracket({ used, percent }: Usage): [number, number] {
  // The host stops counting at 100%, which therefore says nothing of how small the window is.
  const smallest = percent >= 100 ? 0 : (100 * used) / (percent + 0.5);
  return [smallest, percent > 0.5 ? (100 * used) / (percent - 0.5) : Infinity];
}

function fits(tokens: number, reading: Usage): boolean {
  const [smallest, largest] = bracket(reading);
  return tokens > smallest && tokens <= largest;
}

function roundestFit(reading: Usage): number | null {
  if (reading.percent === 0) return null;
  const middle = (100 * reading.used) / reading.percent;
  const sizes = ROUND_STEPS.map((step) => Math.round(middle / step) * step);
  return sizes.find((size) => fits(size, reading)) ?? null;
}

/**
 * The compaction window: the first of `known` that fits the reading, else the model's limit if that fits, else
 * the roundest size that does. With no reading, the first of them. It is never over the limit.
 */
export function inferWindow(
  reading: Usage | null,
  known: readonly ContextWindow[],
  limit: number | null,
): ContextWindow | null {
  const candidates =
    limit === null
      ? known
      : [...known.filter(({ tokens }) => tokens <= limit), { tokens: limit, isSettled: false }];
  if (!reading) return candidates[0] ?? null;
  const [smallest, largest] = bracket(reading);
  const fitting = candidates.filter(({ tokens }) => fits(tokens, reading));
  // An earlier guess is no evidence against what a better reading suggests.
  const tokens =
    fitting.find((window) => window.isSettled || window.tokens === limit)?.tokens ?? roundestFit(reading);
  if (tokens === null) return null;
  if (limit !== null && tokens > limit) return { tokens: limit, isSettled: false };
  const spread = Math.min(largest, Math.max(tokens, limit ?? Infinity)) - smallest;
  const isKnown = fitting.some((window) => window.isSettled && window.tokens === tokens);
  return { tokens, isSettled: isKnown || spread <= tokens * SETTLED_SPREAD };
}
