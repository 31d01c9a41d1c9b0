import type { Input } from '@statusline-kit/core';

type Window = Input['context_window'];

/** A request and the percentage beside it can be of moments that are a little apart. */
const SLACK = 1.1;

function requestSizeOf({ current_usage: usage }: Window): number {
  return (
    (usage?.input_tokens ?? 0) +
    (usage?.cache_creation_input_tokens ?? 0) +
    (usage?.cache_read_input_tokens ?? 0)
  );
}

/** A percentage is of the model's limit or of less, so a size that is too large for it is some running total. */
function withoutRunningTotals(window: Window): Window {
  const { context_window_size: limit, used_percentage: percent, total_input_tokens: total } = window;
  if (limit === null || !percent || percent >= 100) return window;
  const isTooLarge = (tokens: number): boolean => 100 * tokens > (percent + 1) * limit * SLACK;
  if (!isTooLarge(requestSizeOf(window) || (total ?? 0))) return window;
  return { ...window, current_usage: null, total_input_tokens: null, total_output_tokens: null };
}

/** The host sends zeros for "not measured yet": after a compaction, and at times beside a real figure. */
export function usableWindow(reported: Window): Window {
  const window = withoutRunningTotals({
    ...reported,
    context_window_size: reported.context_window_size || null,
  });
  const size = requestSizeOf(window);
  const isUsageEmpty = window.current_usage !== null && size === 0;
  if (isUsageEmpty) window.current_usage = null;
  if (size > 0 && window.total_input_tokens === 0) window.total_input_tokens = size;
  if (window.used_percentage !== 0) return window;
  // Under 1% of the window, zero may be the true share, rounded.
  const isFalseZero = isUsageEmpty || size * 100 >= (window.context_window_size ?? Infinity);
  return isFalseZero ? { ...window, used_percentage: null, remaining_percentage: null } : window;
}
