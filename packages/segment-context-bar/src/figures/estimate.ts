import { type Fields, isFields, type Reducer } from '@statusline-kit/core';
import { CATEGORY_IDS, type CategoryId, type Tokens } from '../portable/figures';

/** What the transcript says about the context since the last compaction. It holds no text. */
export interface Tally {
  /** Characters by category, and within it by the name under which the host replaces or removes them. */
  characters: Partial<Record<CategoryId, Record<string, number>>>;
  /** `summaryTokens` is all that the compaction left, but for the fixed categories. */
  compaction: { at: number | null; summaryTokens: number | null } | null;
  hasResponse: boolean;
  /** The size of the latest request whose response gave one. */
  measured: number | null;
  /** When the latest two turns began, the earlier first. */
  turnStarts: [number | null, number | null];
}

/** The name of an entry that the host only ever writes whole. */
const WHOLE = '';

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function lengthOf(value: unknown): number {
  return typeof value === 'string' ? value.length : 0;
}

function set(tally: Tally, id: CategoryId, name: unknown, characters: number): void {
  tally.characters[id] = { ...tally.characters[id], [String(name)]: characters };
}

function toolCategory({ name }: Fields): CategoryId {
  return String(name).startsWith('mcp__') ? 'mcp_tools' : 'system_tools';
}

function countRequest(tally: Tally, prompt: unknown[], tools: unknown[]): void {
  const loaded = tools.filter(isFields).filter((tool) => !tool.defer_loading);
  if (prompt.length > 0)
    set(
      tally,
      'system_prompt',
      WHOLE,
      prompt.reduce<number>((sum, text) => sum + lengthOf(text), 0),
    );
  if (loaded.length === 0) return;
  for (const id of ['system_tools', 'mcp_tools'] as const) {
    const own = loaded.filter((tool) => toolCategory(tool) === id);
    set(
      tally,
      id,
      WHOLE,
      own.reduce((sum, tool) => sum + JSON.stringify(tool).length, 0),
    );
  }
}

function countAttachment(tally: Tally, kind: string, attachment: Fields): void {
  const list = (field: string): unknown[] => listOf(attachment[field]);
  switch (kind) {
    case 'prompt_snapshot':
      countRequest(
        tally,
        list('systemPrompt'),
        list('tools')
          .filter(isFields)
          .map((tool) => tool.schema),
      );
      break;
    case 'deferred_tools_record':
      for (const tool of list('entries').filter(isFields)) {
        set(tally, toolCategory(tool), tool.name, JSON.stringify(tool).length);
      }
      break;
    case 'mcp_instructions_delta':
      for (const name of list('removedNames')) set(tally, 'mcp_instructions', name, 0);
      for (const [index, block] of list('addedBlocks').entries()) {
        set(tally, 'mcp_instructions', list('addedNames')[index] ?? index, lengthOf(block));
      }
      break;
    case 'agent_listing_delta':
      for (const type of list('removedTypes')) set(tally, 'custom_agents', type, 0);
      for (const [index, type] of list('addedTypes').entries()) {
        if (list('builtInTypes').includes(type)) continue;
        set(tally, 'custom_agents', type, lengthOf(list('addedLines')[index]));
      }
      break;
    case 'instructions':
      for (const [index, file] of list('files').filter(isFields).entries()) {
        set(tally, 'memory_files', file.path ?? index, lengthOf(file.content));
      }
      break;
    case 'skill_listing': {
      const earlier = attachment.isInitial === false ? (tally.characters.skills?.[WHOLE] ?? 0) : 0;
      set(tally, 'skills', WHOLE, earlier + lengthOf(attachment.content));
    }
  }
}

export const tallyContext: Reducer<Tally> = {
  name: 'tally',
  version: 2,
  scope: 'context',
  initial: () => ({
    characters: {},
    compaction: null,
    hasResponse: false,
    measured: null,
    turnStarts: [null, null],
  }),
  step(tally, event) {
    const { type, shape } = event.record;
    if (event.type === 'attachment') countAttachment(tally, event.kind, event.attachment);
    else if (event.type === 'compaction')
      tally.compaction = { at: event.at, summaryTokens: event.postTokens };
    else if (event.type === 'turn-start') tally.turnStarts = [tally.turnStarts[1], event.at];
    else if (event.type === 'message') {
      const { usage } = event;
      tally.hasResponse = true;
      tally.measured = (usage && usage.input + usage.cacheRead + usage.cacheWrite) || tally.measured;
    } else if (type === 'api-request-shape' && isFields(shape)) {
      countRequest(
        tally,
        listOf(shape.system)
          .filter(isFields)
          .map((block) => block.text),
        listOf(shape.tools),
      );
    }
    return tally;
  },
};

/** The host's own rule of thumb. Models up to 4.6 have a tokenizer that packs more into a token. */
function charactersPerToken(model: string | null): number {
  return /claude-(3-|[a-z]+-4(-[0-6]\b|-20\d{6}|$))/.test(model ?? '') ? 4 : 3;
}

/** The fixed categories, or `null` until the transcript has the tools, which are most of them. */
export function estimateTokens({ characters }: Tally, model: string | null): Tokens | null {
  if (!characters.system_tools?.[WHOLE]) return null;
  const tokens: Tokens = {};
  for (const id of CATEGORY_IDS) {
    const total = Object.values(characters[id] ?? {}).reduce((sum, count) => sum + count, 0);
    if (total > 0) tokens[id] = Math.round(total / charactersPerToken(model));
  }
  return tokens;
}
