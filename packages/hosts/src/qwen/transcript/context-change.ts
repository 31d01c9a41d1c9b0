import { type ContextChange, type ContextEntry, type Fields, fieldAt, isFields } from '@statusline-kit/core';
import { callEntry, entryOf } from '../../records/entries';
import { stringOf, timeOf } from '../../records/values';
import { CHARACTERS_PER_TOKEN } from '../../window';
import { callOf, partsOf, usageOf } from './parts';

const IMAGE = { type: 'image' };

/** A file's bytes say little about its tokens. */
function contentOf(part: Fields): unknown {
  return part.inlineData || part.fileData ? IMAGE : part.text;
}

function entryOfPart(part: Fields, owner: ContextEntry['owner']): ContextEntry {
  const { functionCall, functionResponse: result } = part;
  if (isFields(functionCall)) return callEntry(callOf(functionCall));
  if (!isFields(result)) return entryOf(owner, contentOf(part), part.text);
  return entryOf({ callId: stringOf(result.id) ?? '' }, [result.response, partsOf(result).map(contentOf)]);
}

function ownerOf({ type, subtype }: Fields): ContextEntry['owner'] {
  if (type === 'assistant') return 'replies';
  const isTyped = type === 'user' && (subtype === undefined || subtype === 'mid_turn_user_message');
  return isTyped ? 'prompts' : 'attachments';
}

/** All that a compaction has left. */
function summaryOf(record: Fields): ContextEntry[] {
  const history = fieldAt(record, 'systemPayload.compressedHistory');
  const parts = Array.isArray(history) ? history.flatMap(partsOf) : [];
  return [
    entryOf(
      'summary',
      parts.map((part) => contentOf(part) ?? part),
    ),
  ];
}

/** The log has neither the system prompt nor the tools, so no size is `fixed`. */
export function contextChangeOf(record: Fields): ContextChange | null {
  const isEmptied = record.subtype === 'chat_compression';
  if (record.isSidechain === true || (record.type === 'system' && !isEmptied)) return null;
  const usage = usageOf(record);
  const isPrompt = record.type === 'user' && record.subtype === undefined;
  return {
    id: stringOf(record.uuid),
    at: timeOf(record.timestamp),
    isEmptied,
    entries: isEmptied
      ? summaryOf(record)
      : partsOf(record.message).map((part) => entryOfPart(part, ownerOf(record))),
    fixed: [],
    request: usage && {
      total: usage.input + usage.cacheRead,
      output: usage.output,
      bytesPerToken: CHARACTERS_PER_TOKEN,
    },
    prompt: isPrompt ? { follows: stringOf(record.parentUuid) } : null,
  };
}
