import type { EventOf, TranscriptEvent, TurnOrigin } from '../api/transcript';

const MAX_PLACEHOLDER_TOKENS = 56;
/** How far the host's timing of a turn may be from its records' times. */
const TIMING_SLACK_MS = 250;

type Message = EventOf<'message'>;

/** What the transcript alone says of the latest turn. `judgeTurn` adds the clock and the host's status. */
export interface TurnState {
  /** Counts the turns that were read, so that a new one can be told from the last. */
  number: number;
  /**
   * `spoke`: the last block is text with no stop reason, which on old hosts is an answer or the words before a call.
   * `answered`: the model has finished, but a Stop hook may send it back. `ended`: the host has said so.
   */
  phase: 'working' | 'spoke' | 'answered' | 'ended';
  /** Of an `ended` turn. */
  outcome: 'done' | 'interrupted' | 'failed';
  failure: string | null;
  /** The requests that have failed since the model last answered. */
  failedRequests: number;
  origin: TurnOrigin;
  startedAt: number | null;
  /** The latest sign of work, or the end. */
  activeAt: number | null;
  /** Characters in the model's last block; `null` before its first. */
  lastLength: number | null;
  /** The turn before had no marked end, so that mark may yet come. */
  followsOpenTurn: boolean;
  backgroundAgents: number;
  /** When the host last wrote to the model, with no prompt, after the turn was over. */
  nudgedAt: number | null;
}

function begin(previous: TurnState | null, origin: TurnOrigin, at: number | null): TurnState {
  return {
    number: (previous?.number ?? 0) + 1,
    phase: 'working',
    outcome: 'done',
    failure: null,
    failedRequests: 0,
    origin,
    startedAt: at,
    activeAt: at,
    lastLength: null,
    followsOpenTurn: previous !== null && previous.phase !== 'ended',
    backgroundAgents: 0,
    nudgedAt: null,
  };
}

function activeAt(turn: TurnState, at: number | null): TurnState {
  return at === null ? turn : { ...turn, activeAt: Math.max(at, turn.activeAt ?? at) };
}

/**
 * Until a message's last block, old hosts report a placeholder for its output tokens, seen as high as 56. A count
 * that small is believed only when it would cover the text even at two characters a token.
 */
function hasFinalUsage({ usage, length }: Message): boolean {
  const output = usage?.output ?? 0;
  // A block of two characters is the blank line that such hosts put before a call.
  return length > 2 && output > 1 && output * (output > MAX_PLACEHOLDER_TOKENS ? 6 : 2) >= length;
}

function phaseAfter(message: Message): TurnState['phase'] {
  // A thinking block carries the stop reason of the message that it opens.
  if (message.block !== 'text') return 'working';
  if (message.stopReason === null) return hasFinalUsage(message) ? 'answered' : 'spoke';
  return ['end_turn', 'stop_sequence', 'refusal'].includes(message.stopReason) ? 'answered' : 'working';
}

function onMessage(previous: TurnState | null, message: Message): TurnState {
  // Some built-in commands and scheduled prompts wake the model with no record that marks a start.
  const turn =
    previous && previous.nudgedAt === null
      ? previous
      : begin(previous, 'human', previous?.nudgedAt ?? message.at);
  const phase = phaseAfter(message);
  return activeAt({ ...turn, phase, lastLength: message.length, failedRequests: 0 }, message.at);
}

function onFailedRequest(turn: TurnState, { failure, attempts, at }: EventOf<'request-failed'>): TurnState {
  if (turn.phase === 'ended') return turn;
  const counted = activeAt({ ...turn, failedRequests: turn.failedRequests + 1 }, at);
  return counted.failedRequests < attempts
    ? counted
    : { ...counted, phase: 'ended', outcome: 'failed', failure };
}

function onBookkeeping(turn: TurnState, { signal, isInput, at }: TranscriptEvent): TurnState {
  if (turn.phase === 'working') return signal === 'retrying' ? activeAt(turn, at) : turn;
  if (signal === 'hooks-ran' && turn.phase === 'spoke') return { ...turn, phase: 'answered' };
  if (signal === 'hook-sent-back' || signal === 'steered')
    return activeAt({ ...turn, phase: 'working', nudgedAt: null }, at);
  if (signal === 'woken') return begin(turn, 'notification', at);
  const isNudge = isInput && signal !== 'hook-objected' && turn.phase !== 'spoke';
  return isNudge ? { ...turn, nudgedAt: at } : turn;
}

/**
 * The host may write a turn's timing after the next prompt, when that was queued or Stop hooks were slow. With
 * teammates it holds the timing back until they are done, which can be in the middle of a much later turn.
 */
function endsEarlierTurn(turn: TurnState, end: EventOf<'turn-end'>): boolean {
  const { durationMs, mayBeLate, at } = end;
  // Only the host's own timing of a turn carries counts.
  if (end.backgroundWorkflows === undefined || turn.phase !== 'working') return false;
  const ageMs = at === null || turn.startedAt === null ? null : at - turn.startedAt;
  const overshootMs = (durationMs ?? Infinity) - (ageMs ?? 0);
  if (turn.lastLength === null) return turn.followsOpenTurn || Math.abs(overshootMs) > TIMING_SLACK_MS;
  const mayBeHeldBack = turn.followsOpenTurn || mayBeLate === true;
  return (ageMs ?? 0) < 0 || (mayBeHeldBack && overshootMs > TIMING_SLACK_MS);
}

function onEnd(turn: TurnState, end: EventOf<'turn-end'>): TurnState {
  if (endsEarlierTurn(turn, end)) return { ...turn, followsOpenTurn: false };
  const counted = { ...turn, backgroundAgents: end.backgroundAgents };
  // Some hosts follow an error or an interrupt with the record of a normal end.
  if (turn.phase === 'ended') return counted;
  return activeAt({ ...counted, phase: 'ended', outcome: end.outcome, failure: end.failure ?? null }, end.at);
}

export function stepTurn(turn: TurnState | null, event: TranscriptEvent): TurnState | null {
  if (event.type === 'turn-start') return begin(turn, event.origin, event.at);
  if (event.type === 'message') return onMessage(turn, event);
  if (turn === null) return null;
  switch (event.type) {
    case 'tool-result':
    case 'permission-answer':
      return turn.phase === 'ended' ? turn : activeAt(turn, event.at);
    case 'request-failed':
      return onFailedRequest(turn, event);
    case 'turn-end':
      return onEnd(turn, event);
    case 'compaction':
      return event.auto && turn.phase === 'working' ? activeAt(turn, event.at) : turn;
    case 'other':
      return onBookkeeping(turn, event);
    default:
      return turn;
  }
}
