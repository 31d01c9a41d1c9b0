import type { SessionState, TranscriptEvent } from '@statusline-kit/core';
import { advance, startClock, type WorkClock, workMsAt } from './clock';
import { addTimedCall, type TimedCall } from './precedents';
import { noSigns, readCall, readPlan, readPrompt, readRemark, type Signs } from './signs';
import { type CallKind, kindOfCall } from './tools';

const RECENT_CALLS = 12;
/** The host's timing of a turn and its records' times differ by this much with no wait at all. */
const TIMING_SLACK_MS = 1000;

type EventOf<Type> = Extract<TranscriptEvent, { type: Type }>;

/** What is known about one turn so far. It holds no text but a skill's name. */
export interface Trace {
  startedAt: number;
  opening: 'typed' | 'command' | 'plan' | 'automatic';
  /** The command that started the turn, or else the first skill that it used. */
  skill: string | null;
  clock: WorkClock;
  calls: number;
  counts: Partial<Record<CallKind, number>>;
  /** The latest calls, newest first. */
  recent: CallKind[];
  /** The latest calls, oldest first. */
  timedCalls: TimedCall[];
  signs: Signs;
  /** It has handed work to an agent, a workflow or a teammate in the background. */
  hasLaunched: boolean;
  firstMessage: string | null;
  message: { id: string; hasCall: boolean } | null;
  last: 'prompt' | 'thinking' | 'text' | 'call' | 'result' | 'failure';
  /** The latest block is a text that may be the final answer. */
  answered: boolean;
  /** The transcript has marked the end. */
  ended: boolean;
  /** How long the host says that it took. */
  hostMs: number | null;
  /** Started by a script. Nobody watches such turns, and they would skew a person's history. */
  headless: boolean;
  /** The work time at which this turn first touched the todo list, and last ticked a step off. */
  steps: { firstMs: number; lastMs: number; doneBefore: number; done: number } | null;
}

export function startTrace(at: number, event: TranscriptEvent): Trace {
  const start = event.type === 'turn-start' ? event : undefined;
  const opening = openingOf(start);
  const signs = noSigns();
  if (start && opening !== 'automatic') {
    // The words of a plan describe the work, and do not ask for it.
    if (opening !== 'plan') readPrompt(signs, start.text, opening === 'command');
    readPlan(signs, start.text);
  }
  return {
    startedAt: at,
    opening,
    skill: skillName(start?.command ?? ''),
    clock: startClock(at),
    calls: 0,
    counts: {},
    recent: [],
    timedCalls: [],
    signs,
    hasLaunched: false,
    firstMessage: null,
    message: null,
    last: 'prompt',
    answered: false,
    ended: false,
    hostMs: null,
    headless: event.isScripted,
    steps: null,
  };
}

/** History keeps this, so anything that does not look like a name is left out. */
function skillName(text: string): string | null {
  return /^\/?(\S{1,80})$/.exec(text)?.[1] ?? null;
}

function openingOf(start?: EventOf<'turn-start'>): Trace['opening'] {
  if (start?.origin !== 'human') return 'automatic';
  if (start.command !== null) return 'command';
  return start.text.startsWith('Implement the following plan') ? 'plan' : 'typed';
}

function addBlock(trace: Trace, event: EventOf<'message'>): void {
  const { clock } = trace;
  // Nobody knows what woke the model after the turn's end, or when.
  if (trace.ended) clock.at = Math.max(clock.at, event.at ?? 0);
  advance(clock, event.at ?? clock.at);
  if (trace.message?.id !== event.id) trace.message = { id: event.id, hasCall: false };
  trace.firstMessage ??= event.id;
  if (event.block === 'tool') trace.message.hasCall = true;
  if (event.text !== undefined) readRemark(trace.signs, event.text);
  trace.last = event.block === 'tool' ? 'call' : event.block;
}

function addCall(trace: Trace, call: EventOf<'tool-call'>): void {
  const { id, input } = call;
  const kind = kindOfCall(call);
  trace.clock.pending.push({ id, kind });
  trace.counts[kind] = (trace.counts[kind] ?? 0) + 1;
  trace.recent = [kind, ...trace.recent.slice(0, RECENT_CALLS - 1)];
  addTimedCall(trace.timedCalls, call, trace.clock.workMs);
  readCall(trace.signs, call);
  if (kind === 'skill' && typeof input.skill === 'string') trace.skill ??= skillName(input.skill);
}

/** Times one event of the turn. `session` is core's model once it has taken that event in. */
export function follow(trace: Trace, event: TranscriptEvent, { turn, calls, holds }: SessionState): void {
  const { clock } = trace;
  if (event.type === 'message') addBlock(trace, event);
  if (event.type === 'prompt' && trace.firstMessage === null && trace.opening === 'typed') {
    readPrompt(trace.signs, event.text, false);
    readPlan(trace.signs, event.text);
  }
  if (event.type === 'tool-call' && calls.count > trace.calls) addCall(trace, event);
  if (event.type === 'background-start' && event.kind !== 'shell' && event.kind !== 'monitor')
    trace.hasLaunched = true;
  if (event.type === 'tool-result' && !trace.ended) {
    advance(clock, event.at ?? clock.at, event.rejected);
    trace.last = event.failed ? 'failure' : 'result';
  }
  if ((event.type === 'permission-request' || event.type === 'permission-answer') && !trace.ended) {
    advance(clock, event.at ?? clock.at);
    // Until its answer, the time is the person's, as it is for a question.
    if (event.type === 'permission-request') clock.pending.push({ id: event.id, kind: 'question' });
  }
  const ended = turn?.phase === 'ended';
  if (ended !== trace.ended) trace.hostMs = event.type === 'turn-end' ? (event.durationMs ?? null) : null;
  // At the end they stay, since they tell whose time the last gap was.
  if (!ended && clock.pending.length > 0)
    clock.pending = clock.pending.filter(({ id }) =>
      [...calls.open, ...holds.permissions].some((open) => open.id === id),
    );
  trace.calls = calls.count;
  trace.ended = ended;
  trace.answered = ended ? turn.outcome === 'done' : turn?.phase !== 'working' && !trace.message?.hasCall;
}

/**
 * The work time until `at`, less the permission prompts that passed for work. Those show in the host's own timing
 * of a finished turn, or else in its status, which gave `waitedMs`.
 */
export function ownWorkMs({ clock, hostMs }: Trace, at: number, waitedMs = 0): number {
  const excessMs = Math.min(clock.inCallsMs, clock.workMs - (hostMs ?? Infinity));
  return Math.max(0, workMsAt(clock, at) - Math.max(waitedMs, excessMs > TIMING_SLACK_MS ? excessMs : 0));
}

/** The part of the turn until `at` that the transcript shows was not work. */
export function waitedMsOf(trace: Trace, at: number): number {
  return Math.max(0, at - trace.startedAt - ownWorkMs(trace, at));
}
