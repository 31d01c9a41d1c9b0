import type { Fields, FixedSize } from '@statusline-kit/core';
import { fieldsOf, isObject } from '../../records/values';

type Change = readonly [
  category: FixedSize['category'],
  name: unknown,
  characters: number,
  isAdded?: boolean,
];

/** The name of an entry that the host only ever writes whole. */
const WHOLE = '';

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function lengthOf(value: unknown): number {
  return typeof value === 'string' ? value.length : 0;
}

function toolCategory({ name }: Fields): FixedSize['category'] {
  return String(name).startsWith('mcp__') ? 'mcp_tools' : 'system_tools';
}

function requestChanges(prompt: unknown[], tools: unknown[]): Change[] {
  const loaded = tools.filter(isObject).filter((tool) => !tool.defer_loading);
  const changes: Change[] = [];
  if (prompt.length > 0)
    changes.push(['system_prompt', WHOLE, prompt.reduce<number>((sum, text) => sum + lengthOf(text), 0)]);
  if (loaded.length === 0) return changes;
  for (const id of ['system_tools', 'mcp_tools'] as const) {
    const own = loaded.filter((tool) => toolCategory(tool) === id);
    changes.push([id, WHOLE, own.reduce((sum, tool) => sum + JSON.stringify(tool).length, 0)]);
  }
  return changes;
}

function attachmentChanges(attachment: Fields): Change[] {
  const list = (field: string): unknown[] => listOf(attachment[field]);
  const objects = (field: string): Fields[] => list(field).filter(isObject);
  switch (attachment.type) {
    case 'prompt_snapshot':
      return requestChanges(
        list('systemPrompt'),
        objects('tools').map((tool) => tool.schema),
      );
    case 'deferred_tools_record':
      return objects('entries').map((tool) => [toolCategory(tool), tool.name, JSON.stringify(tool).length]);
    case 'mcp_instructions_delta':
      return [
        ...list('removedNames').map((name): Change => ['mcp_instructions', name, 0]),
        ...list('addedBlocks').map(
          (block, index): Change => ['mcp_instructions', list('addedNames')[index] ?? index, lengthOf(block)],
        ),
      ];
    case 'agent_listing_delta':
      return [
        ...list('removedTypes').map((type): Change => ['custom_agents', type, 0]),
        ...list('addedTypes')
          .map((type, index): Change => ['custom_agents', type, lengthOf(list('addedLines')[index])])
          .filter(([, type]) => !list('builtInTypes').includes(type)),
      ];
    case 'instructions':
      return objects('files').map((file, index) => [
        'memory_files',
        file.path ?? index,
        lengthOf(file.content),
      ]);
    case 'skill_listing':
      return [['skills', WHOLE, lengthOf(attachment.content), attachment.isInitial === false]];
    default:
      return [];
  }
}

function changesOf({ type, attachment, shape }: Fields): Change[] {
  if (type === 'attachment') return attachmentChanges(fieldsOf(attachment));
  if (type !== 'api-request-shape' || !isObject(shape)) return [];
  const prompt = listOf(shape.system).map((block) => fieldsOf(block).text);
  return requestChanges(prompt, listOf(shape.tools));
}

/** What a record says of the things that every request carries. */
export function fixedSizesOf(record: Fields): FixedSize[] {
  return changesOf(record).map(([category, name, characters, isAdded]) => ({
    category,
    name: String(name),
    characters,
    isAdded,
  }));
}
