import type { TranscriptEvent } from '@statusline-kit/core';
import { advance, startClock, type WorkClock } from './clock';
import { type CallKind, kindOfCall } from './tools';

const RECENT_CALLS = 12;

export type EventOf<Type> = Extract<TranscriptEvent, { type: Type }>;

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
  firstMessage: string | null;
  message: { id: string; hasCall: boolean } | null;
  last: 'prompt' | 'thinking' | 'text' | 'call' | 'result' | 'failure';
  /** The latest block is a text that may be the final answer. */
  answered: boolean;
  /** The transcript has marked the end. */
  ended: boolean;
  /** When the host last wrote to the model, with no prompt, after the turn was over. */
  nudgedAt: number | null;
  /** Started by a script. Nobody watches such turns, and they would skew a person's history. */
  headless: boolean;
  /** The work time at which this turn first touched the todo list, and last ticked a step off. */
  steps: { firstMs: number; lastMs: number; doneBefore: number } | null;
}

export function startTrace(at: number, event: TranscriptEvent): Trace {
  const start = event.type === 'turn-start' ? event : undefined;
  const { entrypoint } = event.record;
  return {
    startedAt: at,
    opening: openingOf(start),
    skill: skillName(start?.command ?? ''),
    clock: startClock(at),
    calls: 0,
    counts: {},
    recent: [],
    firstMessage: null,
    message: null,
    last: 'prompt',
    answered: false,
    ended: false,
    nudgedAt: null,
    headless: typeof entrypoint === 'string' && entrypoint.startsWith('sdk'),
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

export function addBlock(trace: Trace, event: EventOf<'message'>): void {
  const { clock } = trace;
  advance(clock, event.at ?? clock.at);
  if (trace.message?.id !== event.id) {
    trace.message = { id: event.id, hasCall: false };
    trace.firstMessage ??= event.id;
    // A call's result can be missing from the file, but a new message proves that the call is over.
    clock.pending = [];
  }
  if (event.block === 'tool') trace.message.hasCall = true;
  const goesOn =
    trace.message.hasCall || event.stopReason === 'tool_use' || event.stopReason === 'max_tokens';
  trace.last = event.block === 'tool' ? 'call' : event.block;
  trace.answered = event.block === 'text' && !goesOn;
}

export function addCall(trace: Trace, { id, name, input }: EventOf<'tool-call'>): void {
  const kind = kindOfCall(name, input);
  if (id !== '' && trace.clock.pending.some((call) => call.id === id)) return;
  trace.clock.pending.push({ id, kind });
  trace.calls++;
  trace.counts[kind] = (trace.counts[kind] ?? 0) + 1;
  trace.recent = [kind, ...trace.recent.slice(0, RECENT_CALLS - 1)];
  if (kind === 'skill' && typeof input.skill === 'string') trace.skill ??= skillName(input.skill);
}

export function addResult(trace: Trace, event: EventOf<'tool-result'>): void {
  const { clock } = trace;
  advance(clock, event.at ?? clock.at, event.rejected);
  clock.pending = clock.pending.filter((call) => call.id !== event.id);
  trace.last = event.failed ? 'failure' : 'result';
}
