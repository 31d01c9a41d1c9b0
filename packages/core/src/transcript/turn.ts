import type { Reducer, TranscriptEvent, TurnOrigin } from '../api/transcript';
import { fieldsOf, textOf } from './values';

const MAX_PLACEHOLDER_TOKENS = 56;

type Message = Extract<TranscriptEvent, { type: 'message' }>;

/** What the transcript alone says of the latest turn. `judgeTurn` adds the clock and the host's status. */
export interface TurnState {
  /**
   * `spoke`: the last block is text with no stop reason, which on old hosts is an answer or the words before a call.
   * `answered`: the model has finished, but a Stop hook may send it back. `ended`: the host has said so.
   */
  phase: 'working' | 'spoke' | 'answered' | 'ended';
  /** Of an `ended` turn. */
  outcome: 'done' | 'interrupted' | 'failed';
  origin: TurnOrigin;
  startedAt: number | null;
  /** The latest sign of work, or the end. */
  activeAt: number | null;
  /** Characters in the model's last block; `null` before its first. */
  lastLength: number | null;
  calls: number;
  pending: { id: string; name: string }[];
  backgroundAgents: number;
  /** When the host last wrote to the model, with no prompt, after the turn was over. */
  nudgedAt: number | null;
}

function begin(origin: TurnOrigin, at: number | null): TurnState {
  return {
    phase: 'working',
    outcome: 'done',
    origin,
    startedAt: at,
    activeAt: at,
    lastLength: null,
    calls: 0,
    pending: [],
    backgroundAgents: 0,
    nudgedAt: null,
  };
}

function noteActivity(turn: TurnState, at: number | null): void {
  if (at !== null) turn.activeAt = Math.max(at, turn.activeAt ?? at);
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
    previous && previous.nudgedAt === null ? previous : begin('human', previous?.nudgedAt ?? message.at);
  turn.phase = phaseAfter(message);
  turn.lastLength = message.length;
  noteActivity(turn, message.at);
  return turn;
}

function onBookkeeping(turn: TurnState, { record, at }: TranscriptEvent): void {
  if (record.subtype === 'api_error' && turn.phase === 'working') noteActivity(turn, at);
  if (turn.phase === 'working') return;
  if (record.subtype === 'stop_hook_summary' && turn.phase === 'spoke') turn.phase = 'answered';
  if (record.type !== 'user') return;
  if (textOf(fieldsOf(record.message).content).startsWith('Stop hook feedback')) {
    turn.phase = 'working';
    turn.nudgedAt = null;
    noteActivity(turn, at);
  } else if (turn.phase !== 'spoke') {
    turn.nudgedAt = at;
  }
}

function step(turn: TurnState | null, event: TranscriptEvent): TurnState | null {
  if (event.record.isSidechain === true) return turn;
  if (event.type === 'turn-start') return begin(event.origin, event.at);
  if (event.type === 'message') return onMessage(turn, event);
  if (turn === null) return null;
  switch (event.type) {
    case 'tool-call':
      if (turn.pending.some((call) => call.id === event.id && call.id !== '')) break;
      turn.calls++;
      turn.pending.push({ id: event.id, name: event.name });
      break;
    case 'tool-result':
      turn.pending = turn.pending.filter((call) => call.id !== event.id);
      if (turn.phase !== 'ended') noteActivity(turn, event.at);
      break;
    case 'turn-end':
      turn.backgroundAgents = event.backgroundAgents;
      // Some hosts follow an error or an interrupt with the record of a normal end.
      if (turn.phase === 'ended') break;
      turn.phase = 'ended';
      turn.outcome = event.outcome;
      turn.pending = [];
      noteActivity(turn, event.at);
      break;
    case 'compaction':
      if (event.auto && turn.phase === 'working') noteActivity(turn, event.at);
      break;
    case 'other':
      onBookkeeping(turn, event);
      break;
  }
  return turn;
}

/** Follows the latest turn. It starts afresh by itself at each prompt, so it can also be folded over a whole file. */
export const turnReducer: Reducer<TurnState | null> = {
  name: 'turn',
  version: 1,
  scope: 'turn',
  initial: () => null,
  step,
};
