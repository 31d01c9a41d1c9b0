/** Limits belong to the account, but the host tells each window only the figures of that window's last reply. */
import { type Context, isFields } from '@statusline-kit/core';
import { byLength, isCurrent, type LimitWindow, lengthMs, resetsInMs } from './window';

/** In the store of all windows, the newest figures. In a session's, those that the host last sent it. */
const KEY = 'figures';
/** Replies within one period can differ a little on when it ends. */
const SAME_PERIOD_MS = 60_000;

function isLimitWindow(value: unknown): value is LimitWindow {
  return (
    isFields(value) &&
    typeof value.id === 'string' &&
    typeof value.percent === 'number' &&
    [value.resetsAt, value.usedUsd, value.limitUsd].every((each) => each === null || typeof each === 'number')
  );
}

function parse(saved: unknown): LimitWindow[] | null {
  return Array.isArray(saved) ? saved.filter(isLimitWindow) : null;
}

/**
 * Figures carry no time. One that changes in a session has just come with a reply. One that a session brings with it
 * is of any age, but use only grows within a period. `earlier` is `null` at a session's first refresh.
 */
function isNewer(own: LimitWindow, shared: LimitWindow, earlier: LimitWindow[] | null): boolean {
  const before = earlier?.find(({ id }) => id === own.id);
  if (earlier) return before?.percent !== own.percent || before.resetsAt !== own.resetsAt;
  const laterByMs = (own.resetsAt ?? 0) - (shared.resetsAt ?? 0);
  return Math.abs(laterByMs) < SAME_PERIOD_MS ? own.percent > shared.percent : laterByMs > 0;
}

/** Passes on this window's figures where they are the newest, and gives the newest that any window has seen. */
export function newestFigures(
  own: LimitWindow[],
  { store, sessionStore, now }: Pick<Context, 'store' | 'sessionStore' | 'now'>,
): LimitWindow[] {
  const earlier = parse(sessionStore.get(KEY));
  if (JSON.stringify(earlier) !== JSON.stringify(own)) sessionStore.set(KEY, own);
  // A window on an API key has no limits, whatever the others have.
  if (own.length === 0) return [];

  const isOfOpenPeriod = (window: LimitWindow): boolean =>
    isCurrent(window, now) && resetsInMs(window, now) !== null;
  const saved = parse(store.get(KEY)) ?? [];
  const newest = new Map(saved.filter(isOfOpenPeriod).map((window) => [window.id, window]));
  for (const window of own.filter(isOfOpenPeriod)) {
    const shared = newest.get(window.id);
    if (!shared || isNewer(window, shared, earlier)) newest.set(window.id, window);
  }
  const kept = [...newest.values()];
  if (JSON.stringify(kept) !== JSON.stringify(saved)) store.set(KEY, kept);

  // The host drops a period that is over. A gateway's spend limit says nothing of a plan, nor a plan of that.
  const isOnPlan = own.some(({ id }) => lengthMs(id) !== null);
  const dropped = kept.filter(
    ({ id }) => isOnPlan && lengthMs(id) !== null && !own.some((each) => each.id === id),
  );
  const renewed = own.map((window) =>
    window.resetsAt === null ? window : (newest.get(window.id) ?? window),
  );
  return [...renewed, ...dropped].sort(byLength);
}
