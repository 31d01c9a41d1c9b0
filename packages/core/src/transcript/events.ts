import { isFields } from '../api/fields';
import type { EventDetail, Fields, TokenUsage, TranscriptEvent, TurnOrigin } from '../api/transcript';
import { callEvents, notificationEvents, resultEvents } from './tool-events';
import { blocksOf, countOf, fieldsOf, stringOf, tagOf, textOf } from './values';

/** User records that the host writes for built-in commands and `!` shell lines. They are not marked as meta. */
const LOCAL_TEXT = /^<(?:command-name>|local-command-|bash-(?:input|stdout|stderr)>)/;

function turnEnd(outcome: 'done' | 'interrupted' | 'failed', backgroundAgents = 0): EventDetail {
  return { type: 'turn-end', outcome, backgroundAgents };
}

function originOf(record: Fields, text: string): TurnOrigin {
  if (text.startsWith('<teammate-message')) return 'teammate';
  const isNotification = record.turnOrigin === 'task_notification' || text.startsWith('<task-notification>');
  return isNotification ? 'notification' : 'human';
}

/** Hosts that write `turnOrigin` say where a turn starts. On older ones the text decides. */
function startsTurn(record: Fields, text: string): boolean {
  // The summary of a compaction in mid-turn inherits the turn's `turnOrigin`.
  if (record.isCompactSummary === true || record.isSidechain === true) return false;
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
  const ends = notificationEvents(text);
  if (!startsTurn(record, text)) return ends;
  const command = text.startsWith('<command-')
    ? (tagOf(text, 'command-name')?.replace(/^\//, '') ?? null)
    : null;
  return [{ type: 'turn-start', origin: originOf(record, text), command, text }, ...ends];
}

function usageOf(usage: unknown): TokenUsage | null {
  if (!isFields(usage)) return null;
  return {
    input: countOf(usage.input_tokens) ?? 0,
    output: countOf(usage.output_tokens) ?? 0,
    cacheRead: countOf(usage.cache_read_input_tokens) ?? 0,
    cacheWrite: countOf(usage.cache_creation_input_tokens) ?? 0,
  };
}

function blockKind({ type }: Fields): 'text' | 'thinking' | 'tool' {
  if (type === 'text') return 'text';
  return type === 'thinking' || type === 'redacted_thinking' ? 'thinking' : 'tool';
}

function assistantEvents(record: Fields): EventDetail[] {
  if (record.isApiErrorMessage === true) return [turnEnd('failed')];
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
      model: stringOf(message.model),
      stopReason: stringOf(message.stop_reason),
      usage: usageOf(message.usage),
    });
    if (block.type === 'tool_use') events.push(...callEvents(block));
  }
  return events;
}

function systemEvents(record: Fields): EventDetail[] {
  if (record.subtype === 'turn_duration')
    return [turnEnd('done', countOf(record.pendingBackgroundAgentCount) ?? 0)];
  if (record.subtype !== 'compact_boundary') return [];
  const { trigger, preTokens, postTokens } = fieldsOf(record.compactMetadata);
  return [
    {
      type: 'compaction',
      auto: trigger === 'auto',
      preTokens: countOf(preTokens),
      postTokens: countOf(postTokens),
    },
  ];
}

function attachmentEvents({ attachment }: Fields): EventDetail[] {
  if (!isFields(attachment)) return [];
  const kind = stringOf(attachment.type) ?? '';
  const ends = kind === 'queued_command' ? notificationEvents(textOf(attachment.prompt)) : [];
  return [{ type: 'attachment', kind, attachment }, ...ends];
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
      return record.operation === 'enqueue' ? notificationEvents(textOf(record.content)) : [];
    default:
      return [];
  }
}

/**
 * What one record means. It depends on no other record, so reading can start at any line. An event that opens
 * a scope (`turn-start`, `compaction`) is always the first of its record.
 */
export function eventsOf(record: Fields): TranscriptEvent[] {
  const time = typeof record.timestamp === 'string' ? Date.parse(record.timestamp) : Number.NaN;
  const origin = { at: Number.isNaN(time) ? null : time, record };
  const details = detailsOf(record);
  if (details.length === 0) details.push({ type: 'other' });
  return details.map((detail) => Object.assign(detail, origin));
}

/** The events of one line of a transcript: none when it is blank, damaged or not yet complete. */
export function eventsOfLine(line: string): TranscriptEvent[] {
  // `trim` also drops a byte-order mark and a carriage return.
  const json = line.trim();
  if (!json.endsWith('}')) return [];
  let record: unknown;
  try {
    record = JSON.parse(json);
  } catch {
    return [];
  }
  return isFields(record) ? eventsOf(record) : [];
}
