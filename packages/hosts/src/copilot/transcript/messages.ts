/** A reply is two records: its usage, and then its blocks. */
import type { Fields } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import { callEvents } from '../../records/calls';
import type { Call } from '../../records/entries';
import { turnEnd } from '../../records/events';
import { countOf, stringOf } from '../../records/values';
import { callsIn } from './calls';

const STOP_REASONS = new Map([
  ['stop', 'end_turn'],
  ['tool_calls', 'tool_use'],
  ['length', 'max_tokens'],
  ['content_filter', 'refusal'],
]);

export function usageEvent(usage: Fields, recordId: unknown): EventDetail {
  const [sent, output] = [countOf(usage.inputTokens), countOf(usage.outputTokens)];
  const [cacheRead, cacheWrite] = [countOf(usage.cacheReadTokens) ?? 0, countOf(usage.cacheWriteTokens) ?? 0];
  const ttlS = countOf(usage.cacheTtlSeconds);
  return {
    type: 'message',
    id: stringOf(usage.apiCallId) ?? stringOf(recordId) ?? '',
    block: usage.numToolCalls ? 'tool' : 'text',
    length: 0,
    model: stringOf(usage.model),
    stopReason: STOP_REASONS.get(stringOf(usage.finishReason) ?? '') ?? null,
    // Copilot's input includes what the cache read and wrote.
    usage:
      sent && output !== null
        ? { input: Math.max(0, sent - cacheRead - cacheWrite), output, cacheRead, cacheWrite }
        : null,
    ...(ttlS && { cacheTtlMs: ttlS * 1000 }),
  };
}

function eventsOfCall(call: Call): EventDetail[] {
  const { name, input } = call;
  const woken = name === 'SendMessage' ? stringOf(input.to) : null;
  if (woken) return [...callEvents(call), { type: 'background-resume', backgroundId: woken, kind: 'agent' }];
  const isTodo = name === 'sql' && /\btodos\b/i.test(stringOf(input.query) ?? '');
  return isTodo ? [{ type: 'tool-call', ...call, kind: 'todo' }] : callEvents(call);
}

/** Nothing marks the end of a turn. It is over when the last part of a reply asks for no tool. */
export function messageEvents(data: Fields): EventDetail[] {
  const model = stringOf(data.model);
  const calls = callsIn(data);
  // Copilot itself looks up the work that it has just told the model of, and writes that as a reply.
  if (model === null && calls.length > 0 && calls.every(({ name }) => name === 'TaskOutput')) return [];
  const isLastPart = (countOf(data.chunkIndex) ?? 0) + 1 >= (countOf(data.chunkCount) ?? 0);
  const isAnswer = isLastPart && calls.length === 0;
  const message = {
    type: 'message',
    id: stringOf(data.apiCallId) ?? stringOf(data.messageId) ?? '',
    model,
    stopReason: isAnswer ? 'end_turn' : 'tool_use',
    usage: null,
    followsUsage: true,
  } as const;
  const [thinking, text] = [stringOf(data.reasoningText), stringOf(data.content)];
  const events: EventDetail[] = [];
  if (thinking) events.push({ ...message, block: 'thinking', length: thinking.length });
  if (text) events.push({ ...message, block: 'text', length: text.length, text });
  for (const call of calls) events.push({ ...message, block: 'tool', length: 0 }, ...eventsOfCall(call));
  return isAnswer ? [...events, turnEnd('done')] : events;
}
