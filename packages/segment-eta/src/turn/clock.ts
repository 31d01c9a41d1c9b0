import { asksPerson, type CallKind, isInstant } from './tools';

const INSTANT_MS = 10_000;
/** Longer silence than this was probably a closed laptop or an unanswered prompt. */
const STALL_MS = 11 * 60_000;
const AGENT_STALL_MS = 60 * 60_000;
/** No build runs this long inside a tool call: it was waiting for permission overnight. */
const LONGEST_CALL_MS = 2 * 60 * 60_000;
/** The published method takes any longer gap for the person being away. */
const PUBLISHED_GAP_MS = 90_000;
const KEPT_SPANS = 3;

export interface PendingCall {
  id: string;
  kind: CallKind;
}

/** Adds up work time: wall time, less the time spent waiting on the person. */
export interface WorkClock {
  /** The time of the latest model block or tool result. */
  at: number;
  workMs: number;
  /** The part of it in which a call was pending. */
  inCallsMs: number;
  /** The same stretch by the published method's rule. */
  shortGapsMs: number;
  /** Some gap was too long to trust, so the turn's length is not worth learning from. */
  stalled: boolean;
  /** The calls that the session's model has open, each with its kind. */
  pending: PendingCall[];
  /** The latest stretches of over a second in which a call was pending. Any could hide a permission prompt. */
  spans: [from: number, to: number][];
}

export function startClock(at: number): WorkClock {
  return { at, workMs: 0, inCallsMs: 0, shortGapsMs: 0, stalled: false, pending: [], spans: [] };
}

/** How much of the silence from the latest record until `now` is work. */
export function openGapMs({ at, pending }: WorkClock, now: number): number {
  const gap = Math.max(0, now - at);
  if (pending.length === 0) return Math.min(gap, STALL_MS);
  if (pending.some((call) => asksPerson(call.kind))) return 0;
  return pending.every((call) => isInstant(call.kind)) ? Math.min(gap, INSTANT_MS) : gap;
}

/** Moves the clock to a new record. A gap that ends with the person refusing a call was all theirs. */
export function advance(clock: WorkClock, at: number, refused = false): void {
  const gap = at - clock.at;
  if (gap <= 0) return;
  const delegated = clock.pending.some((call) => call.kind === 'agent' || call.kind === 'skill');
  const counted = refused ? 0 : openGapMs(clock, at);
  const isAbsence = clock.pending.length === 0 ? gap > STALL_MS : !delegated && counted > LONGEST_CALL_MS;
  const worked = isAbsence ? 0 : counted;
  if (isAbsence || worked > (delegated ? AGENT_STALL_MS : STALL_MS)) clock.stalled = true;
  if (worked > 1000 && clock.pending.length > 0)
    clock.spans = [...clock.spans.slice(1 - KEPT_SPANS), [clock.at, clock.at + worked]];
  if (gap <= PUBLISHED_GAP_MS) clock.shortGapsMs += gap;
  if (clock.pending.length > 0) clock.inCallsMs += worked;
  clock.workMs += worked;
  clock.at = at;
}

export function workMsAt(clock: WorkClock, now: number): number {
  return clock.workMs + openGapMs(clock, now);
}

/** How much of a wait from `from` to `to` has been counted as work. A wait lies within one gap between records. */
export function miscountedMs(clock: WorkClock, from: number, to: number): number {
  const isOpen = clock.at < to && (clock.pending.length > 0 || clock.at <= from);
  const span = isOpen
    ? ([clock.at, clock.at + openGapMs(clock, to)] as const)
    : clock.spans.findLast(([start]) => start < to);
  return span ? Math.max(0, Math.min(span[1], to) - Math.max(span[0], from)) : 0;
}
