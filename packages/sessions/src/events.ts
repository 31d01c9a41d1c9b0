import type { WindowActivity } from './activity';

/** How long a job with agents must stay done. The turn that takes in the last report starts well within it. */
const SETTLE_MS = 1500;

/** What a window knows of its session's events. It is saved with its record, and so outlasts an engine. */
export interface Watch {
  /** When this window was first seen with this session. What ended earlier was resumed, and is no news. */
  openedAt: number;
  hasWorked: boolean;
  /** The latest event that has been dealt with. */
  handled: string | null;
  /** An event that may yet turn out to be none. */
  pending: { key: string; seenAt: number } | null;
}

export interface WindowEvent {
  kind: 'done' | 'waiting' | 'failed';
  /** The same in every window and engine that sees the event. */
  key: string;
  /** Of the job. */
  ageMs: number;
}

export function newWatch(now: number): Watch {
  return { openedAt: now, hasWorked: false, handled: null, pending: null };
}

function eventOf({ state, since, job }: WindowActivity, now: number): WindowEvent | null {
  if (!job) return null;
  if (state === 'waiting' || state === 'failed')
    return { kind: state, key: `${state}-${since ?? job.startedAt}`, ageMs: now - job.startedAt };
  return state === 'done'
    ? { kind: state, key: `done-${job.startedAt}`, ageMs: (since ?? now) - job.startedAt }
    : null;
}

function isNews({ status, since, job }: WindowActivity, { openedAt, hasWorked }: Watch): boolean {
  if (status?.state === 'waiting') return true;
  // A session that was killed at work reads as working until its new host has written a status.
  const isOfEarlierHost = (job?.turnEndedAt ?? Infinity) < (status?.startedAt ?? 0);
  return !isOfEarlierHost && (hasWorked || (since ?? 0) >= openedAt);
}

/** The event to tell of at this moment, if any. A wait or a failure in a young job is held until the job is old enough. */
export function nextEvent(
  earlier: Watch,
  activity: WindowActivity,
  { now, afterMs }: { now: number; afterMs: number },
): { watch: Watch; event: WindowEvent | null } {
  const watch: Watch = {
    ...earlier,
    hasWorked: earlier.hasWorked || activity.state === 'working',
    pending: null,
  };
  const event = eventOf(activity, now);
  if (!event || event.key === watch.handled) return { watch, event: null };
  const handled = { ...watch, handled: event.key };
  if (!isNews(activity, watch)) return { watch: handled, event: null };
  const pending = earlier.pending?.key === event.key ? earlier.pending : { key: event.key, seenAt: now };
  const isHeld =
    event.kind !== 'done' ? event.ageMs < afterMs : activity.job?.hasCrew && now - pending.seenAt < SETTLE_MS;
  if (isHeld) return { watch: { ...watch, pending }, event: null };
  return { watch: handled, event: event.ageMs >= afterMs ? event : null };
}
