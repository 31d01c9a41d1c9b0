import { type LimitWindow, lengthMs, resetsInMs } from './window';

/** One window at one moment. `null` is unknown. */
export interface WindowFigures {
  /** The share of the limit that is used, and that is left. */
  percent: number;
  leftPercent: number;
  /** Epoch milliseconds. */
  resetsAt: number | null;
  /** The time until the reset, and since the window began. */
  remainingS: number | null;
  elapsedS: number | null;
  /** The same two, as shares of the window's length. */
  remainingPercent: number | null;
  elapsedPercent: number | null;
  /** Only a spend limit has these. */
  usedUsd: number | null;
  leftUsd: number | null;
}

export function figuresOf(window: LimitWindow, now: number): WindowFigures {
  const { percent, resetsAt, usedUsd, limitUsd } = window;
  const length = lengthMs(window.id);
  const remaining = resetsInMs(window, now);
  const elapsed = length === null || remaining === null ? null : Math.max(0, length - remaining);
  const elapsedPercent = length === null || elapsed === null ? null : (100 * elapsed) / length;
  return {
    percent,
    leftPercent: Math.max(0, 100 - percent),
    resetsAt: remaining === null ? null : resetsAt,
    remainingS: remaining === null ? null : remaining / 1000,
    elapsedS: elapsed === null ? null : elapsed / 1000,
    remainingPercent: elapsedPercent === null ? null : 100 - elapsedPercent,
    elapsedPercent,
    usedUsd,
    leftUsd: usedUsd === null || limitUsd === null ? null : Math.max(0, limitUsd - usedUsd),
  };
}
