/** Limits belong to the account, but the host tells each window only the figures of that window's last reply. */
import { type Context, isFields } from '@statusline-kit/core';
import { byLength, isCurrent, type LimitWindow, lengthMs, resetsInMs } from './window';

/** In the store of all windows, the newest figures of each account. In a session's, those that the host last sent it. */
const KEY = 'figures';
/** Replies within one period can differ a little on when it ends. */
const SAME_PERIOD_MS = 60_000;
const MAX_ACCOUNTS = 16;

interface Figure extends LimitWindow {
  /** Use only grows within a period, unless the plan changes or the limit is reset early. */
  hasFallen?: boolean;
}

interface Figures {
  account: string;
  windows: Figure[];
}

interface SessionFigures extends Figures {
  /** Changes with each reply. */
  replies: string;
}

function isLimitWindow(value: unknown): value is LimitWindow {
  return (
    isFields(value) &&
    typeof value.id === 'string' &&
    typeof value.percent === 'number' &&
    [value.resetsAt, value.usedUsd, value.limitUsd].every((each) => each === null || typeof each === 'number')
  );
}

function isFigures(value: unknown): value is Figures {
  return (
    isFields(value) &&
    typeof value.account === 'string' &&
    Array.isArray(value.windows) &&
    value.windows.every(isLimitWindow)
  );
}

function isSessionFigures(value: unknown): value is SessionFigures {
  return isFigures(value) && 'replies' in value;
}

/** One account has one period of a kind at a time, so two that overlap are the same or are different accounts'. */
function compare(first: LimitWindow, second: LimitWindow): 'same' | 'overlapping' | 'unrelated' {
  if (first.id !== second.id || first.resetsAt === null || second.resetsAt === null) return 'unrelated';
  const apartMs = Math.abs(first.resetsAt - second.resetsAt);
  if (apartMs < SAME_PERIOD_MS) return 'same';
  return apartMs < (lengthMs(first.id) ?? Infinity) - SAME_PERIOD_MS ? 'overlapping' : 'unrelated';
}

/** The host hides some credentials from a status line, so the periods have to agree as well. */
function isSameAccount(own: Figures, other: Figures): boolean {
  const matches = own.windows.flatMap((window) => other.windows.map((each) => compare(window, each)));
  return own.account === other.account && matches.includes('same') && !matches.includes('overlapping');
}

/** What the host has last said of each limit in this session, and which of that a reply has just brought. */
function noteOwn(
  sent: LimitWindow[],
  { input, host, sessionStore }: Context,
): Figures & { brought: LimitWindow[] } {
  const saved = sessionStore.get(KEY);
  const earlier = isSessionFigures(saved) ? saved : null;
  const replies = `${input.cost.total_api_duration_ms} ${input.cost.total_cost_usd}`;
  const isKnown = (window: LimitWindow): boolean =>
    earlier?.windows.some((each) => JSON.stringify(each) === JSON.stringify(window)) ?? false;
  const brought = earlier && (earlier.replies !== replies || !sent.every(isKnown)) ? sent : [];
  if (earlier && brought.length === 0) return { ...earlier, brought };
  // The host drops a period that is over, which still tells accounts apart.
  const over = earlier?.windows.filter(({ id }) => !sent.some((window) => window.id === id)) ?? [];
  const account = sent.length > 0 ? host.account().id : '';
  const own = { account, windows: [...sent, ...(earlier?.account === account ? over : [])] };
  sessionStore.set(KEY, { ...own, replies } satisfies SessionFigures);
  return { ...own, brought };
}

/** A figure that no reply has just brought, such as one that `/clear` carried over, is of any age. */
function newerOf(
  own: LimitWindow,
  shared: Figure | undefined,
  isBrought: boolean,
  hasReplied: boolean,
): Figure {
  if (!shared) return own;
  if (compare(own, shared) !== 'same') return (own.resetsAt ?? 0) > (shared.resetsAt ?? 0) ? own : shared;
  if (isBrought) return shared.hasFallen || own.percent < shared.percent ? { ...own, hasFallen: true } : own;
  return hasReplied && !shared.hasFallen && own.percent > shared.percent ? own : shared;
}

/** Passes on this window's figures where they are the newest, and gives the newest that its account has seen. */
export function newestFigures(sent: LimitWindow[], context: Context): LimitWindow[] {
  const { input, store, now } = context;
  const own = noteOwn(sent, context);
  // A window on an API key has no limits, whatever the others have.
  if (sent.length === 0) return [];

  const isOfOpenPeriod = (window: LimitWindow): boolean =>
    isCurrent(window, now) && resetsInMs(window, now) !== null;
  const saved = store.get(KEY);
  const accounts = Array.isArray(saved) ? saved.filter(isFigures) : [];
  const shared = accounts.find((each) => isSameAccount(own, each));
  const newest = new Map(shared?.windows.filter(isOfOpenPeriod).map((window) => [window.id, window]));
  const hasReplied = input.cost.total_cost_usd !== 0;
  for (const window of sent.filter(isOfOpenPeriod))
    newest.set(window.id, newerOf(window, newest.get(window.id), own.brought.includes(window), hasReplied));
  const windows = [...newest.values()];
  if (JSON.stringify(windows) !== JSON.stringify(shared?.windows ?? [])) {
    const others = accounts.filter((each) => each !== shared && each.windows.some(isOfOpenPeriod));
    store.set(KEY, [{ account: own.account, windows }, ...others].slice(0, MAX_ACCOUNTS));
  }

  const unshared = sent.filter(({ id, resetsAt }) => resetsAt === null || !newest.has(id));
  const isWanted = ({ id }: LimitWindow): boolean => !unshared.some((window) => window.id === id);
  const renewed = windows.filter(isWanted).map(({ hasFallen: _, ...window }) => window);
  return [...unshared, ...renewed].sort(byLength);
}
