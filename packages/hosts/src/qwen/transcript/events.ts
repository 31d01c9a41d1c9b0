import { type Fields, fieldAt, isFields } from '@statusline-kit/core';
import type { EventDetail, TranscriptFormat } from '@statusline-kit/core/internal';
import { callEvents } from '../../records/calls';
import { eventsBy, turnEnd } from '../../records/events';
import { countOf, fieldsOf, stringOf, textOf, timeOf } from '../../records/values';
import { contextChangeOf } from './context-change';
import { failureEvent } from './failure';
import { callOf, partsOf, usageOf } from './parts';
import { noticeEvents, resultEvents } from './results';

/** The prompts that Qwen Code writes itself. Any other subtype, such as a word of steering, starts no turn. */
const OWN_PROMPTS: readonly unknown[] = ['notification', 'cron', 'goal_runtime'];

function userEvents({ subtype, message, isSidechain }: Fields): EventDetail[] {
  if (isSidechain === true) return [];
  const text = textOf(partsOf(message));
  if (subtype === undefined) return [{ type: 'turn-start', origin: 'human', command: null, text }];
  if (!OWN_PROMPTS.includes(subtype)) return [];
  return [{ type: 'turn-start', origin: 'notification', command: null, text }, ...noticeEvents(text)];
}

/** A record holds a whole reply. Nothing marks the end of a turn but a reply with no call. */
function replyEvents(record: Fields): EventDetail[] {
  const parts = partsOf(record.message);
  const calls = parts.map((part) => part.functionCall).filter(isFields);
  const thought = textOf(parts.filter((part) => part.thought === true));
  const text = textOf(parts.filter((part) => part.thought !== true));
  const isAnswer = calls.length === 0;
  const message = {
    type: 'message',
    id: stringOf(record.uuid) ?? '',
    model: stringOf(record.model),
    stopReason: isAnswer ? 'end_turn' : 'tool_use',
    usage: usageOf(record),
  } as const;
  const events: EventDetail[] = [];
  if (thought) events.push({ ...message, block: 'thinking', length: thought.length });
  if (text || isAnswer) events.push({ ...message, block: 'text', length: text.length, text });
  for (const call of calls)
    events.push({ ...message, block: 'tool', length: 0 }, ...callEvents(callOf(call)));
  // Esc leaves what had been said by then, and the usage comes only with a reply's end.
  return isAnswer && record.usageMetadata === undefined ? [...events, turnEnd('interrupted')] : events;
}

function toolEvents({ message, toolCallResult }: Fields): EventDetail[] {
  const outcome = fieldsOf(toolCallResult);
  const events = partsOf(message).flatMap(({ functionResponse }) =>
    isFields(functionResponse) ? resultEvents(functionResponse, outcome) : [],
  );
  // Whether the call was refused or cut short, the model is not asked again.
  return outcome.status === 'cancelled' ? [...events, turnEnd('interrupted')] : events;
}

function systemEvents({ subtype, systemPayload }: Fields): EventDetail[] {
  if (subtype === 'chat_compression') {
    const info = fieldsOf(fieldAt(systemPayload, 'info'));
    const [preTokens, postTokens] = [countOf(info.originalTokenCount), countOf(info.newTokenCount)];
    return [{ type: 'compaction', auto: info.triggerReason !== 'manual', preTokens, postTokens }];
  }
  if (subtype === 'goal_state') {
    const reason = stringOf(fieldAt(systemPayload, 'snapshot.goal.lastReason')) ?? '';
    const isEsc = fieldAt(systemPayload, 'cause') === 'pause' && reason.startsWith('Interrupted by the user');
    return isEsc ? [turnEnd('interrupted')] : [];
  }
  // Telemetry repeats what the replies say, and has the requests of subagents too. Only the main conversation's have this id.
  const event = fieldsOf(fieldAt(systemPayload, 'uiEvent'));
  const isOwnError =
    event['event.name'] === 'qwen-code.api_error' && stringOf(event.prompt_id)?.includes('########');
  return isOwnError ? [failureEvent(event)] : [];
}

function detailsOf(record: Fields): EventDetail[] {
  switch (record.type) {
    case 'user':
      return userEvents(record);
    case 'assistant':
      return replyEvents(record);
    case 'tool_result':
      return toolEvents(record);
    case 'system':
      return systemEvents(record);
    default:
      return [];
  }
}

export const transcriptFormat: TranscriptFormat = {
  version: 1,
  eventsOf: /* @__PURE__ */ eventsBy({
    detailsOf,
    originOf: (record) => ({
      at: timeOf(record.timestamp),
      isInput: record.type === 'user' || record.type === 'tool_result',
      isSubagent: record.isSidechain === true,
      isScripted: false,
      signal: record.subtype === 'mid_turn_user_message' ? 'steered' : null,
    }),
    contextChangeOf,
  }),
  marks: {
    message: '"assistant"',
    turn: '"user"',
    context: '"chat_compression"',
    never: '"toolCallResult"',
  },
};
