import { type Fields, isFields, type TranscriptEvent } from '@statusline-kit/core';
import { charactersPerToken } from '../portable/contents';
import { CATEGORY_IDS, type CategoryId, type Tokens } from '../portable/figures';

/** The size of each fixed category, by the names under which the host replaces or removes its entries. */
export type Characters = Readonly<Partial<Record<CategoryId, Readonly<Record<string, number>>>>>;

type Change = readonly [category: CategoryId, name: unknown, characters: number];

/** The name of an entry that the host only ever writes whole. */
const WHOLE = '';

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function lengthOf(value: unknown): number {
  return typeof value === 'string' ? value.length : 0;
}

function toolCategory({ name }: Fields): CategoryId {
  return String(name).startsWith('mcp__') ? 'mcp_tools' : 'system_tools';
}

function requestChanges(prompt: unknown[], tools: unknown[]): Change[] {
  const loaded = tools.filter(isFields).filter((tool) => !tool.defer_loading);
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

function attachmentChanges(characters: Characters, kind: string, attachment: Fields): Change[] {
  const list = (field: string): unknown[] => listOf(attachment[field]);
  const objects = (field: string): Fields[] => list(field).filter(isFields);
  switch (kind) {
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
    case 'skill_listing': {
      const earlier = attachment.isInitial === false ? (characters.skills?.[WHOLE] ?? 0) : 0;
      return [['skills', WHOLE, earlier + lengthOf(attachment.content)]];
    }
    default:
      return [];
  }
}

function changesOf(characters: Characters, event: TranscriptEvent): Change[] {
  const { type, shape } = event.record;
  if (event.type === 'attachment') return attachmentChanges(characters, event.kind, event.attachment);
  if (type !== 'api-request-shape' || !isFields(shape)) return [];
  const prompt = listOf(shape.system).filter(isFields);
  return requestChanges(
    prompt.map((block) => block.text),
    listOf(shape.tools),
  );
}

export function countCharacters(characters: Characters, event: TranscriptEvent): Characters {
  let counted = characters;
  for (const [id, name, count] of changesOf(characters, event))
    counted = { ...counted, [id]: { ...counted[id], [String(name)]: count } };
  return counted;
}

/** The fixed categories, or `null` until the transcript has the tools, which are most of them. */
export function estimateTokens(characters: Characters, model: string | null): Tokens | null {
  if (!characters.system_tools?.[WHOLE]) return null;
  const tokens: Tokens = {};
  for (const id of CATEGORY_IDS) {
    const total = Object.values(characters[id] ?? {}).reduce((sum, count) => sum + count, 0);
    if (total > 0) tokens[id] = Math.round(total / charactersPerToken(model));
  }
  return tokens;
}
