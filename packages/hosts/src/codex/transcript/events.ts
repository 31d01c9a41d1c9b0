/** A log holds the conversation as the model sees it (`response_item`), and notes on its course (`event_msg`). */
import { type Fields, fieldAt, type TokenUsage } from '@statusline-kit/core';
import type { EventDetail, EventOf, TranscriptFormat } from '@statusline-kit/core/internal';
import { callEvents } from '../../records/calls';
import type { Call } from '../../records/entries';
import { eventsBy, turnEnd, turnFailure } from '../../records/events';
import { causeOf, type Signs } from '../../records/failure';
import { countOf, fieldsOf, stringOf, textOf, timeOf } from '../../records/values';
import { agentEventsOfItem, agentEventsOfStep } from './agents';
import { contextChangeOf } from './context-change';
import { answeredBy, callIn, outcomeOf, planIn } from './tools';

/** The log does not say how long the prompt cache lasts. This is the longest that OpenAI offers. */
const CACHE_TTL_MS = 24 * 60 * 60_000;

const SIGNS: Signs = [
  ['no credit', /quota exceeded|out of credits/i],
  ['plan limit', /^usage_limit_exceeded/],
  ['rate limit', /^rate_limit_exceeded|status:? 429/],
  ['sign-in needed', /^unauthorized|status 401/],
  ['overloaded', /^server_overloaded/],
  ['context too long', /^context_window_exceeded/],
];

/** The kind is a word, or an object with that word as its one key. */
function failureOf({ codex_error_info: info, message }: Fields): string {
  const [kind = stringOf(info), details] = Object.entries(fieldsOf(info))[0] ?? [];
  const status = countOf(fieldsOf(details).http_status_code);
  return causeOf(SIGNS, { kind, message: stringOf(message) ?? '', status });
}

/** Codex's `input_tokens` includes the cached ones. */
function usageOf(usage: Fields): TokenUsage | null {
  const [input, output] = [countOf(usage.input_tokens), countOf(usage.output_tokens) ?? 0];
  const cacheRead = countOf(usage.cached_input_tokens) ?? 0;
  const cacheWrite = countOf(usage.cache_write_input_tokens) ?? 0;
  return input ? { input: Math.max(0, input - cacheRead - cacheWrite), output, cacheRead, cacheWrite } : null;
}

/** No record says which response a block is of, so each is a message of its own. */
function block(
  id: unknown,
  kind: EventOf<'message'>['block'],
  rest?: Partial<EventOf<'message'>>,
): EventDetail {
  const blank = { length: 0, model: null, stopReason: null, usage: null };
  return { type: 'message', id: stringOf(id) ?? '', block: kind, ...blank, ...rest };
}

/** It comes after a response's blocks, while their calls run. Any other kind of block would end those. */
function usageEvent({ response_id: id, model, usage }: Fields): EventDetail {
  return block(id, 'tool', {
    model: stringOf(model),
    usage: usageOf(fieldsOf(usage)),
    cacheTtlMs: CACHE_TTL_MS,
  });
}

function result(id: string, output?: unknown): EventDetail {
  return { type: 'tool-result', id, backgroundId: null, ...outcomeOf(output) };
}

function eventsOfCall(call: Call, item: Fields): EventDetail[] {
  const plan = call.name === 'TodoWrite' ? null : planIn(stringOf(item.input) ?? '');
  return [
    block(call.id, 'tool'),
    ...callEvents(call),
    ...(plan && item.name === 'exec' ? callEvents({ ...call, ...plan }).slice(1) : []),
    // The API runs a search itself, and it is over when it is logged.
    ...(item.type === 'web_search_call' ? [result(call.id)] : []),
  ];
}

function eventsOfItem(item: Fields): EventDetail[] {
  const call = callIn(item);
  if (call) return eventsOfCall(call, item);
  const callId = answeredBy(item);
  if (callId) return [result(callId, item.output)];
  if (item.type === 'reasoning') return [block(item.id, 'thinking', { length: textOf(item.summary).length })];
  if (item.role !== 'assistant') return [];
  const text = textOf(item.content);
  const stopReason = item.phase === 'commentary' ? 'tool_use' : null;
  return [block(item.id, 'text', { text, length: text.length, stopReason })];
}

function eventsOfNote(note: Fields): EventDetail[] {
  switch (note.type) {
    case 'task_started': {
      const trigger = stringOf(fieldAt(note, 'turn_attribution.turn_trigger')) ?? 'user';
      const origin = trigger === 'user' || trigger === 'queue' ? 'human' : 'notification';
      return [{ type: 'turn-start', origin, command: null, text: '' }];
    }
    case 'task_complete':
      return [note.error ? turnFailure(failureOf(fieldsOf(note.error))) : turnEnd('done')];
    case 'turn_aborted':
      return [turnEnd('interrupted')];
    case 'item_completed': {
      const step = fieldsOf(note.item);
      return step.type === 'UserMessage'
        ? [{ type: 'prompt', text: textOf(step.content) }]
        : agentEventsOfStep(step);
    }
    default:
      return [];
  }
}

/** `/compact` runs as a turn of its own, which no prompt is behind. */
function compactionEvent({ resume_metadata: state }: Fields): EventDetail {
  const auto = fieldAt(state, 'last_started_turn_id') === fieldAt(state, 'turn_attribution.turn_id');
  return { type: 'compaction', auto, preTokens: null, postTokens: null };
}

function detailsOf(record: Fields): EventDetail[] {
  const payload = fieldsOf(record.payload);
  switch (record.type) {
    case 'response_item':
      // Some items have no id.
      return [
        ...eventsOfItem({ ...payload, id: payload.id ?? record.timestamp }),
        ...agentEventsOfItem(payload),
      ];
    case 'event_msg':
      return eventsOfNote(payload);
    case 'token_usage_record':
      return [usageEvent(payload)];
    case 'compacted':
      return [compactionEvent(payload)];
    default:
      return [];
  }
}

export const transcriptFormat: TranscriptFormat = {
  version: 1,
  eventsOf: eventsBy({
    detailsOf,
    originOf: ({ type, timestamp }, first) => ({
      at: timeOf(timestamp),
      isInput: first.type === 'turn-start' || (type === 'response_item' && first.type !== 'message'),
      isSubagent: false,
      isScripted: false,
      signal: null,
    }),
    contextChangeOf,
  }),
  marks: {
    message: '"type":"token_usage_record"',
    turn: '"type":"task_started"',
    context: '"type":"compacted"',
    never: '"type":"session_meta"',
  },
};
