import type { ContextChange, ContextEntry, Fields, RequestSize } from '@statusline-kit/core';
import { callEntry, entryOf } from '../../records/entries';
import { blocksOf, fieldsOf, stringOf, timeOf } from '../../records/values';
import { fixedSizesOf } from './fixed-sizes';
import { usageOf } from './usage';

const FIXED_ATTACHMENTS = [
  'instructions',
  'skill_listing',
  'mcp_instructions_delta',
  'deferred_tools_record',
];

/** Attachments that are kept for the record and never sent. */
const UNSENT_ATTACHMENTS = [
  'prompt_snapshot',
  'command_permissions',
  'hook_success',
  'hook_cancelled',
  'hook_non_blocking_error',
  'hook_system_message',
  'hook_permission_decision',
  'structured_output',
];

/** Text that the host writes in the user's name. */
const HOST_TEXT = /^<(?:task-notification|teammate-message|local-command-|bash-std|system-reminder)/;

/** The tags around such text, which would only hide what it is. */
const HOST_TAG = /<\/?(?:command|local-command|bash|task|system|teammate|pasted)[-_][^>\n]*>/g;

function asText(value: unknown): string {
  return stringOf(value) ?? '';
}

function contentOf(owner: ContextEntry['owner'], value: unknown, target?: unknown): ContextEntry {
  const entry = entryOf(owner, value, target);
  return { ...entry, target: entry.target.replace(HOST_TAG, ' ') };
}

function replyContent(block: Fields): ContextEntry {
  return block.type === 'tool_use'
    ? callEntry({ id: asText(block.id), name: asText(block.name), input: fieldsOf(block.input) })
    : contentOf('replies', block.text ?? block.thinking ?? block, block.text);
}

function typedContent(block: Fields): ContextEntry {
  return contentOf(HOST_TEXT.test(asText(block.text)) ? 'attachments' : 'prompts', block, block.text);
}

function userContent(block: Fields, record: Fields): ContextEntry {
  if (block.type === 'tool_result') return contentOf({ callId: asText(block.tool_use_id) }, block.content);
  if (record.isCompactSummary === true) return contentOf('summary', block);
  // A skill's text follows the result of the call that loaded it.
  if (typeof record.sourceToolUseID === 'string') return contentOf({ callId: record.sourceToolUseID }, block);
  return record.isMeta === true ? contentOf('attachments', block, block.text) : typedContent(block);
}

/** Newer hosts record an attachment as it was sent, in `rendered`. */
function attachmentContents({ attachment, rendered }: Fields): ContextEntry[] {
  const { type, prompt, displayPath, filename, path } = fieldsOf(attachment);
  const kind = asText(type);
  if (kind === 'queued_command') return blocksOf(prompt).map(typedContent);
  if (rendered === undefined && UNSENT_ATTACHMENTS.includes(kind)) return [];
  const owner = FIXED_ATTACHMENTS.includes(kind) ? 'fixed' : 'attachments';
  return [
    contentOf(owner, rendered ?? attachment, displayPath ?? filename ?? path ?? kind.replaceAll('_', ' ')),
  ];
}

function entriesOf(record: Fields): ContextEntry[] {
  const blocks = blocksOf(fieldsOf(record.message).content);
  if (record.type === 'assistant') return blocks.map(replyContent);
  if (record.type === 'user') return blocks.map((block) => userContent(block, record));
  return record.type === 'attachment' ? attachmentContents(record) : [];
}

/** The host's own rule of thumb. Models up to 4.6 have a tokenizer that packs more into a token. */
export function charactersPerToken(model: string | null): number {
  return /claude-(3-|[a-z]+-4(-[0-6]\b|-20\d{6}|$))/.test(model ?? '') ? 4 : 3;
}

function requestOf(message: Fields): RequestSize | null {
  const { usage, lastPass = usage } = usageOf(message.usage);
  const total = lastPass ? lastPass.input + lastPass.cacheWrite + lastPass.cacheRead : 0;
  if (!lastPass || total === 0) return null;
  return { total, output: lastPass.output, bytesPerToken: charactersPerToken(stringOf(message.model)) };
}

/** What a record of the main conversation does to the context. */
export function contextChangeOf(record: Fields): ContextChange | null {
  const message = fieldsOf(record.message);
  if (record.isSidechain === true || message.model === '<synthetic>') return null;
  const entries = entriesOf(record);
  const isPrompt =
    record.type === 'user' &&
    entries.some(({ owner }) => owner === 'prompts') &&
    typeof entries[0]?.owner === 'string';
  return {
    id: stringOf(record.uuid),
    at: timeOf(record.timestamp),
    isEmptied: record.subtype === 'compact_boundary',
    entries,
    fixed: fixedSizesOf(record),
    request: record.type === 'assistant' ? requestOf(message) : null,
    prompt: isPrompt ? { follows: stringOf(record.parentUuid) } : null,
  };
}
