import {
  type ContextChange,
  type ContextEntry,
  type Fields,
  type FixedSize,
  fieldAt,
} from '@statusline-kit/core';
import { callEntry, entryOf } from '../../records/entries';
import { blocksOf, countOf, fieldsOf, stringOf, textOf, timeOf } from '../../records/values';
import { CHARACTERS_PER_TOKEN } from '../../window';
import { answeredBy, callIn } from './tools';

/** By the kind that Codex notes for each part of a message. */
const FIXED_KINDS = new Map<string, FixedSize['category']>([
  ['model.base_instructions', 'system_prompt'],
  ['permissions.instructions', 'system_prompt'],
  ['multi_agent.role_instructions', 'system_prompt'],
  ['agents_md.instructions', 'memory_files'],
  ['host_skills.instructions', 'skills'],
]);

function partsOf(message: Fields): { kind: string; part: Fields }[] {
  const kinds = fieldAt(message, 'internal_chat_message_metadata_passthrough.content_item_kinds');
  return blocksOf(message.content).map((part, at) => ({
    kind: stringOf(Array.isArray(kinds) ? kinds[at] : null) ?? '',
    part,
  }));
}

/** An image's bytes would pass for text under the name that Codex gives it. */
function weighable(part: Fields): Fields {
  return part.type === 'input_image' ? { type: 'image' } : part;
}

function ownerOf(kind: string, role: unknown): ContextEntry['owner'] {
  if (role === 'assistant') return 'replies';
  if (FIXED_KINDS.has(kind)) return 'fixed';
  return kind.startsWith('user.') || (kind === '' && role === 'user') ? 'prompts' : 'attachments';
}

function entriesOf(item: Fields): ContextEntry[] {
  const call = callIn(item);
  if (call) return [callEntry(call)];
  const callId = answeredBy(item);
  if (callId) return [entryOf({ callId }, item.tools ?? blocksOf(item.output).map(weighable))];
  if (item.type === 'additional_tools') return [entryOf('fixed', item.tools)];
  if (item.type === 'reasoning') return [entryOf('replies', item.summary)];
  return partsOf(item).map(({ kind, part }) => {
    const owner = ownerOf(kind, item.role);
    return entryOf(owner, weighable(part), owner === 'attachments' ? kind.replace(/[._]/g, ' ') : part.text);
  });
}

/** Only recent models are given their tools and instructions as part of the conversation, and so of the log. */
function fixedSizesOf(item: Fields): FixedSize[] {
  if (item.type === 'additional_tools')
    return [{ category: 'system_tools', name: '', characters: JSON.stringify(item.tools ?? '').length }];
  return partsOf(item).flatMap(({ kind, part }) => {
    const category = FIXED_KINDS.get(kind);
    return category ? [{ category, name: kind, characters: textOf([part]).length }] : [];
  });
}

function changeOf(type: unknown, payload: Fields): Partial<ContextChange> | null {
  if (type === 'response_item') return { entries: entriesOf(payload), fixed: fixedSizesOf(payload) };
  if (type === 'compacted')
    return { isEmptied: true, fixed: blocksOf(payload.replacement_history).flatMap(fixedSizesOf) };
  const { input_tokens: input, output_tokens: output } = fieldsOf(payload.usage);
  const total = type === 'token_usage_record' && countOf(input);
  return total
    ? { request: { total, output: countOf(output) ?? 0, bytesPerToken: CHARACTERS_PER_TOKEN } }
    : null;
}

export function contextChangeOf({ type, payload, timestamp }: Fields): ContextChange | null {
  const change = changeOf(type, fieldsOf(payload));
  const nothing = { id: null, isEmptied: false, entries: [], fixed: [], request: null, prompt: null };
  return change && { ...nothing, at: timeOf(timestamp), ...change };
}
