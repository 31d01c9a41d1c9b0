import type { MessagePartId } from './figures';

/** One line of a transcript, unchecked. */
export type Line = Readonly<Record<string, unknown>>;

/** A part of the messages, or text that the host's other categories already count. */
export type Owner = MessagePartId | 'fixed';

/** Something that a line adds to the next request. */
export interface Content {
  /** A tool's result belongs to its call, which another line names. */
  owner: Owner | { callId: string };
  /** Bytes follow tokens more closely than characters do, outside English. */
  bytes: number;
  /** Images and documents, whose bytes say little about their tokens. */
  images: number;
  /** A few words that tell it from its like. */
  target: string;
  /** Set for a tool's input. */
  call?: { id: string; name: string };
}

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

const encoder = new TextEncoder();

function isLine(value: unknown): value is Line {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Line {
  return isLine(value) ? value : {};
}

function stringOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

function blocksOf(content: unknown): Line[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.filter(isLine) : [];
}

function isImage({ type }: Line): boolean {
  return type === 'image' || type === 'document' || type === 'pdf';
}

/** The bytes of all the text in a value, and the images in it. */
function weigh(value: unknown, depth = 0): { bytes: number; images: number } {
  if (typeof value === 'string') return { bytes: encoder.encode(value).length, images: 0 };
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return { bytes: 0, images: 0 };
  if (isLine(value) && isImage(value)) return { bytes: 0, images: 1 };
  const sum = { bytes: 0, images: 0 };
  for (const inner of Object.values(value)) {
    const { bytes, images } = weigh(inner, depth + 1);
    sum.bytes += bytes;
    sum.images += images;
  }
  return sum;
}

function contentOf(owner: Content['owner'], value: unknown, target: unknown = ''): Content {
  const { bytes, images } = weigh(value);
  return { owner, bytes: bytes + FRAME_BYTES, images, target: stringOf(target).slice(0, MAX_TARGET_LENGTH) };
}

function replyContent(block: Line): Content {
  if (block.type !== 'tool_use')
    return contentOf('replies', block.text ?? block.thinking ?? block, block.text);
  const input = fieldsOf(block.input);
  const target = TARGET_FIELDS.map((field) => input[field]).find((value) => typeof value === 'string');
  const call = {
    id: stringOf(block.id),
    name: stringOf(block.name).slice(0, MAX_NAME_LENGTH).replace(/\p{C}/gu, ''),
  };
  return { ...contentOf('replies', JSON.stringify(input), target), call };
}

function typedContent(block: Line): Content {
  return contentOf(HOST_TEXT.test(stringOf(block.text)) ? 'attachments' : 'prompts', block, block.text);
}

function userContent(block: Line, line: Line): Content {
  if (block.type === 'tool_result') return contentOf({ callId: stringOf(block.tool_use_id) }, block.content);
  if (line.isCompactSummary === true) return contentOf('summary', block);
  // A skill's text follows the result of the call that loaded it.
  if (typeof line.sourceToolUseID === 'string') return contentOf({ callId: line.sourceToolUseID }, block);
  return line.isMeta === true ? contentOf('attachments', block, block.text) : typedContent(block);
}

/** Newer hosts record an attachment as it was sent, in `rendered`. */
function attachmentContents({ attachment, rendered }: Line): Content[] {
  const { type, prompt, displayPath, filename, path } = fieldsOf(attachment);
  const kind = stringOf(type);
  if (kind === 'queued_command') return blocksOf(prompt).map(typedContent);
  if (rendered === undefined && UNSENT_ATTACHMENTS.includes(kind)) return [];
  const owner = FIXED_ATTACHMENTS.includes(kind) ? 'fixed' : 'attachments';
  return [
    contentOf(owner, rendered ?? attachment, displayPath ?? filename ?? path ?? kind.replaceAll('_', ' ')),
  ];
}

/** What a line of the main conversation adds to the context. */
export function contentsOf(line: Line): Content[] {
  const blocks = blocksOf(fieldsOf(line.message).content);
  switch (line.type) {
    case 'assistant':
      return blocks.map(replyContent);
    case 'user':
      return blocks.map((block) => userContent(block, line));
    case 'attachment':
      return attachmentContents(line);
    default:
      return [];
  }
}

/** A request as its response reports it. */
export interface Request {
  total: number;
  output: number;
  bytesPerToken: number;
}

/** The host's own rule of thumb. Models up to 4.6 have a tokenizer that packs more into a token. */
export function charactersPerToken(model: string | null): number {
  return /claude-(3-|[a-z]+-4(-[0-6]\b|-20\d{6}|$))/.test(model ?? '') ? 4 : 3;
}

function countOf(value: unknown): number {
  return typeof value === 'number' && Number.isSafeInteger(value) && value > 0 ? value : 0;
}

/** `null` for a line that is no response, or has no usage. */
export function requestOf(line: Line): Request | null {
  if (line.type !== 'assistant') return null;
  const { usage, model } = fieldsOf(line.message);
  // A response that consulted an advisor read the context several times, and its usage is the sum of those passes.
  const passes = blocksOf(fieldsOf(usage).iterations).filter(({ type }) => type === 'message');
  const last = passes.length > 1 ? fieldsOf(passes.at(-1)) : fieldsOf(usage);
  const total =
    countOf(last.input_tokens) +
    countOf(last.cache_creation_input_tokens) +
    countOf(last.cache_read_input_tokens);
  if (total === 0) return null;
  return { total, output: countOf(last.output_tokens), bytesPerToken: charactersPerToken(stringOf(model)) };
}
