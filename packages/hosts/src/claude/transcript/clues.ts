import type { Clue, Fields } from '@statusline-kit/core';
import { blocksOf, fieldsOf, isObject, stringOf, textOf } from '../../records/values';
import { listOf } from './fixed-sizes';

const MAX_PATH_LENGTH = 500;
const MAX_COMMAND_LENGTH = 2000;

const EDIT_TOOLS = ['Edit', 'MultiEdit', 'Write'];
const SHELL_TOOLS = ['Bash', 'PowerShell'];
const SEARCH_TOOLS = ['Grep', 'Glob', 'WebFetch', 'WebSearch'];

/** A command that only prints one file. */
const CAT = /^cat (?:\.\/)?([\w@./-]{1,500})$/;

/** A command that prints code to be read: a diff, a pull request or numbered lines. */
const EXCERPT = /\b(?:git (?:-C \S+ |--no-pager )*(?:diff|show)|gh pr (?:diff|view)|sed -n|cat -n)\b/;

/** A diff's header, which may follow the number of its line. */
const DIFF = /^(?: *\d+[\t→])?diff --git /m;

function serverOf(tool: unknown): string | null {
  return /^mcp__(.+?)__/.exec(stringOf(tool) ?? '')?.[1] ?? null;
}

/** FNV-1a, since the mod has no hash that it need not wait for. */
function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${hash}`;
}

function printedFile(command: string, cwd: unknown): string | null {
  const path = CAT.exec(command)?.[1];
  if (!path || path.startsWith('/')) return path ?? null;
  return typeof cwd === 'string' ? `${cwd}/${path}` : null;
}

function callClues(block: Fields, { cwd }: Fields): Clue[] {
  const id = stringOf(block.id) ?? '';
  const tool = stringOf(block.name) ?? '';
  const input = fieldsOf(block.input);
  const path = stringOf(input.file_path)?.slice(0, MAX_PATH_LENGTH) ?? null;
  const server = serverOf(tool);
  if (server)
    return [
      { type: 'server-call', id: server },
      { type: 'call', id, kind: 'search', path: null },
    ];
  if (tool === 'ReadMcpResourceTool')
    return [{ type: 'server-call', id: stringOf(input.server)?.replace(/[^\w-]/g, '_') ?? '' }];
  if (tool === 'Read')
    return [
      {
        type: 'call',
        id,
        kind: 'file',
        path,
        isExcerpt: Boolean(input.offset || input.limit || input.pages),
      },
    ];
  if (SHELL_TOOLS.includes(tool)) {
    const command = stringOf(input.command)?.slice(0, MAX_COMMAND_LENGTH) ?? '';
    return [
      { type: 'call', id, kind: 'shell', path: printedFile(command, cwd), isExcerpt: EXCERPT.test(command) },
    ];
  }
  if (SEARCH_TOOLS.includes(tool)) return [{ type: 'call', id, kind: 'search', path: null }];
  return EDIT_TOOLS.includes(tool) && path ? [{ type: 'edit', path }] : [];
}

function blockClues(block: Fields, record: Fields): Clue[] {
  if (block.type === 'tool_use') return callClues(block, record);
  if (block.type !== 'tool_result') return [];
  const text = textOf(block.content);
  return [
    {
      type: 'result',
      id: stringOf(block.tool_use_id) ?? '',
      characters: text.length,
      digest: digestOf(text),
      isDiff: DIFF.test(text),
    },
  ];
}

/** `tools` are all that a request has. A deferred one takes no room. */
function serverClues(tools: Fields[]): Clue[] {
  const servers = new Map<string, { id: string; name: string | null; characters: number }>();
  for (const { schema, server } of tools) {
    const { name, defer_loading: isDeferred } = fieldsOf(schema);
    const id = serverOf(name);
    if (!id || isDeferred) continue;
    const characters = (servers.get(id)?.characters ?? 0) + JSON.stringify(schema).length;
    servers.set(id, { id, name: stringOf(server), characters });
  }
  return tools.length > 0 ? [{ type: 'servers', servers: [...servers.values()] }] : [];
}

function attachmentClues({ type, tools, files }: Fields): Clue[] {
  if (type === 'prompt_snapshot') return serverClues(listOf(tools).filter(isObject));
  if (type !== 'instructions') return [];
  // The user cannot edit an organization's file.
  return listOf(files)
    .filter(isObject)
    .flatMap(({ type, path, content }): Clue[] =>
      type !== 'Managed' && typeof path === 'string' && typeof content === 'string'
        ? [{ type: 'memory', path: path.slice(0, MAX_PATH_LENGTH), characters: content.length }]
        : [],
    );
}

function ownClues(record: Fields): Clue[] {
  const { type, subtype, attachment, shape, message } = record;
  if (subtype === 'compact_boundary') return [{ type: 'compaction' }];
  if (type === 'attachment') return attachmentClues(fieldsOf(attachment));
  if (type === 'api-request-shape')
    return serverClues(listOf(fieldsOf(shape).tools).map((schema) => ({ schema })));
  if (type !== 'user' && type !== 'assistant') return [];
  return blocksOf(fieldsOf(message).content).flatMap((block) => blockClues(block, record));
}

/** What a record tells the advice. A subagent has its own context, but needs the same servers. */
export function cluesOf(record: Fields): Clue[] {
  const clues = ownClues(record);
  return record.isSidechain === true ? clues.filter(({ type }) => type === 'server-call') : clues;
}
