import { type Fields, isFields, type TranscriptEvent, type TurnOrigin } from '@statusline-kit/core';
import {
  type EventDetail,
  parseLine,
  type Signal,
  type TranscriptFormat,
} from '@statusline-kit/core/internal';
import { callEvents } from '../../records/calls';
import { eventsBy, turnEnd, turnFailure } from '../../records/events';
import { blocksOf, countOf, fieldsOf, stringOf, tagOf, textOf, timeOf } from '../../records/values';
import { contextChangeOf } from './context-change';
import { failureOf } from './failure';
import { forkedSkillEvents, noticeEvents, originOfNotice, taskStatusEvents } from './notices';
import { reminderEvents } from './todo-events';
import { callOf, resultEvents } from './tool-events';
import { usageOf } from './usage';

/** User records that the host writes for built-in commands and `!` shell lines. They are not marked as meta. */
const LOCAL_TEXT = /^<(?:command-name>|local-command-|bash-(?:input|stdout|stderr)>)/;

const AUTOMATIC_SENDERS = ['task-notification', 'task_notification', 'scheduled'];

function originOf(record: Fields, text: string): TurnOrigin {
  const { kind, handback } = fieldsOf(record.origin);
  const sender = stringOf(kind) ?? stringOf(record.turnOrigin) ?? 'human';
  if (sender === 'peer') return handback === true ? 'notification' : 'teammate';
  return originOfNotice(text) ?? (AUTOMATIC_SENDERS.includes(sender) ? 'notification' : 'human');
}

/** Hosts that write `turnOrigin` say where a turn starts. On older ones the text decides. */
function startsTurn(record: Fields, text: string): boolean {
  // The summary of a compaction in mid-turn inherits the turn's `turnOrigin`.
  if (record.isCompactSummary === true || record.isSidechain === true) return false;
  // On resuming, the host notes the work that died with it, and does not wake the model.
  if (record.queueTranscriptOnly === true) return false;
  return stringOf(record.turnOrigin) !== null || (record.isMeta !== true && !LOCAL_TEXT.test(text));
}

function userEvents(record: Fields): EventDetail[] {
  const { content } = fieldsOf(record.message);
  const blocks = blocksOf(content);
  if (blocks.length === 0) return [];
  const results = blocks.filter((block) => block.type === 'tool_result');
  if (results.length > 0) {
    const events = results.flatMap((block) => resultEvents(block, record));
    return record.toolEndsTurn === true ? [...events, turnEnd('done')] : events;
  }
  const text = textOf(content);
  if (text.startsWith('[Request interrupted by user')) return [turnEnd('interrupted')];
  const ends = noticeEvents(text, record);
  if (!startsTurn(record, text)) return ends;
  const command = text.startsWith('<command-')
    ? (tagOf(text, 'command-name')?.replace(/^\//, '') ?? null)
    : null;
  return [{ type: 'turn-start', origin: originOf(record, text), command, text }, ...ends];
}

function blockKind({ type }: Fields): 'text' | 'thinking' | 'tool' {
  if (type === 'text') return 'text';
  return type === 'thinking' || type === 'redacted_thinking' ? 'thinking' : 'tool';
}

function cacheTtlOf(record: Fields, message: Fields): number | undefined {
  const written = fieldsOf(fieldsOf(message.usage).cache_creation);
  if (record.promptCacheRequested === '1h' || Number(written.ephemeral_1h_input_tokens) > 0) return 3_600_000;
  return record.promptCacheRequested === '5m' || Number(written.ephemeral_5m_input_tokens) > 0
    ? 300_000
    : undefined;
}

function assistantEvents(record: Fields): EventDetail[] {
  if (record.isApiErrorMessage === true) return [turnFailure(failureOf(record))];
  const { message } = record;
  if (!isFields(message) || message.model === '<synthetic>') return [];
  const blocks = blocksOf(message.content);
  const events: EventDetail[] = [];
  // A message with no content still has usage and a stop reason.
  for (const block of blocks.length > 0 ? blocks : blocksOf('')) {
    events.push({
      type: 'message',
      id: stringOf(message.id) ?? stringOf(record.requestId) ?? stringOf(record.uuid) ?? '',
      block: blockKind(block),
      length: stringOf(block.text ?? block.thinking)?.length ?? 0,
      text: stringOf(block.text) ?? undefined,
      model: stringOf(message.model),
      stopReason: stringOf(message.stop_reason),
      ...usageOf(message.usage),
      requestId: stringOf(record.requestId) ?? undefined,
      requestedModel: stringOf(record.requestedModel) ?? undefined,
      cacheTtlMs: cacheTtlOf(record, message),
    });
    if (block.type === 'tool_use') events.push(...callEvents(callOf(block)));
  }
  return events;
}

function timedEnd(record: Fields): EventDetail {
  return {
    type: 'turn-end',
    outcome: 'done',
    backgroundAgents: countOf(record.pendingBackgroundAgentCount) ?? 0,
    backgroundWorkflows: countOf(record.pendingWorkflowCount) ?? 0,
    durationMs: countOf(record.durationMs) ?? undefined,
    mayBeLate: 'teamName' in record || undefined,
  };
}

function compaction({ trigger, preTokens, postTokens }: Fields): EventDetail {
  return {
    type: 'compaction',
    auto: trigger === 'auto',
    preTokens: countOf(preTokens),
    postTokens: countOf(postTokens),
  };
}

function systemEvents(record: Fields): EventDetail[] {
  switch (record.subtype) {
    case 'turn_duration':
      return [timedEnd(record)];
    case 'compact_boundary':
      return [compaction(fieldsOf(record.compactMetadata))];
    case 'agents_killed':
      return [{ type: 'background-end-all', kinds: ['agent', 'skill'], status: 'killed' }];
    case 'local_command': {
      // A typed skill that forks is handed to an agent, and the model is not asked.
      const launches = forkedSkillEvents(textOf(record.content));
      return launches.length > 0 ? [...launches, turnEnd('done')] : [];
    }
    default:
      return [];
  }
}

function attachmentEvents({ attachment }: Fields): EventDetail[] {
  if (!isFields(attachment)) return [];
  const kind = stringOf(attachment.type) ?? '';
  const event: EventDetail = { type: 'attachment', kind, attachment };
  switch (kind) {
    case 'queued_command':
      return [event, ...noticeEvents(textOf(attachment.prompt), attachment)];
    case 'task_status':
      return [event, ...taskStatusEvents(attachment)];
    case 'task_reminder':
    case 'todo_reminder':
      return [event, ...reminderEvents(attachment)];
    default:
      return [event];
  }
}

function detailsOf(record: Fields): EventDetail[] {
  switch (record.type) {
    case 'user':
      return userEvents(record);
    case 'assistant':
      return assistantEvents(record);
    case 'system':
      return systemEvents(record);
    case 'attachment':
      return attachmentEvents(record);
    // A notification is queued when the work ends, which can be long before the model is handed it.
    case 'queue-operation':
      return record.operation === 'enqueue' ? noticeEvents(textOf(record.content), record) : [];
    default:
      return [];
  }
}

function signalOf(record: Fields, first: EventDetail): Signal | null {
  if (record.subtype === 'api_error') return 'retrying';
  if (record.subtype === 'stop_hook_summary') return 'hooks-ran';
  if (first.type === 'attachment') {
    if (first.kind !== 'model_call' || first.attachment.source !== 'compact') return null;
    return 'came' in first.attachment ? 'compaction-answered' : 'compaction-asked';
  }
  if (first.type === 'message' || first.type === 'tool-result') return null;
  const text = textOf(record.content ?? fieldsOf(record.message).content);
  if (text.startsWith('<command-name>/model<')) return 'model-chosen';
  if (record.type !== 'user' || !text.startsWith('Stop hook feedback')) return null;
  // Hosts that use these words note a hook's objection, and stop all the same.
  return text.startsWith('Stop hook feedback:\nPrompt hook condition was not met')
    ? 'hook-objected'
    : 'hook-sent-back';
}

export const eventsOf = /* @__PURE__ */ eventsBy({
  detailsOf,
  originOf: (record, first) => ({
    at: timeOf(record.timestamp),
    isInput: record.type === 'user',
    isSubagent: record.isSidechain === true,
    isScripted: stringOf(record.entrypoint)?.startsWith('sdk') === true,
    signal: signalOf(record, first),
  }),
  contextChangeOf,
});

export const transcriptFormat: TranscriptFormat = {
  version: 5,
  eventsOf,
  // Inside a JSON string quotes are escaped, so prose cannot match. Tool results are user records too.
  marks: { message: '"assistant"', turn: '"user"', context: '"compact_boundary"', never: '"tool_use_id"' },
};

export function eventsOfLine(line: string): TranscriptEvent[] {
  return parseLine(line, transcriptFormat);
}
