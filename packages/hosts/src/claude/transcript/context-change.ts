import type { ContextChange, ContextEntry, Fields, RequestSize } from '@statusline-kit/core';
import { fixedSizesOf } from './fixed-sizes';
import { usageOf } from './usage';
import { blocksOf, fieldsOf, isObject, stringOf, timeOf } from './values';

/** About what the API puts around a block. */
const FRAME_BYTES = 60;
const MAX_TARGET_LENGTH = 500;
const MAX_NAME_LENGTH = 64;
const MAX_DEPTH = 6;

/** The fields of a tool's input that say what it works on, the most telling first. */
const TARGET_FIELDS = 'file_path notebook_path command url pattern query skill description path'.split(' ');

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

const encoder = new TextEncoder();

function asText(value: unknown): string {
  return stringOf(value) ?? '';
}

function isImage({ type }: Fields): boolean {
  return type === 'image' || type === 'document' || type === 'pdf';
}

/** The bytes of all the text in a value, and the images in it. */
function weigh(value: unknown, depth = 0): { bytes: number; images: number } {
  if (typeof value === 'string') return { bytes: encoder.encode(value).length, images: 0 };
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return { bytes: 0, images: 0 };
  if (isObject(value) && isImage(value)) return { bytes: 0, images: 1 };
  const sum = { bytes: 0, images: 0 };
  for (const inner of Object.values(value)) {
    const { bytes, images } = weigh(inner, depth + 1);
    sum.bytes += bytes;
    sum.images += images;
  }
  return sum;
}

function contentOf(owner: ContextEntry['owner'], value: unknown, target: unknown = ''): ContextEntry {
  const { bytes, images } = weigh(value);
  return {
    owner,
    bytes: bytes + FRAME_BYTES,
    images,
    target: asText(target).slice(0, MAX_TARGET_LENGTH).replace(HOST_TAG, ' '),
  };
}

function replyContent(block: Fields): ContextEntry {
  if (block.type !== 'tool_use')
    return contentOf('replies', block.text ?? block.thinking ?? block, block.text);
  const input = fieldsOf(block.input);
  const target = TARGET_FIELDS.map((field) => input[field]).find((value) => typeof value === 'string');
  const call = {
    id: asText(block.id),
    name: asText(block.name).slice(0, MAX_NAME_LENGTH).replace(/\p{C}/gu, ''),
  };
  return { ...contentOf('replies', JSON.stringify(input), target), call };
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
