// Everything in this folder also runs inside Claude Code's mod sandbox, so none of it may import a package.

/** What fills the window, under the host's ids and in the order of `/context`. */
export const CATEGORY_IDS = [
  'system_prompt',
  'system_tools',
  'mcp_tools',
  'mcp_instructions',
  'custom_agents',
  'memory_files',
  'skills',
  'messages',
] as const;

export type CategoryId = (typeof CATEGORY_IDS)[number];

/** A stretch of the bar. */
export type PartId = CategoryId | 'free_space' | 'autocompact_buffer';

/** What the messages are made of. `tool:<name>` is a tool's results, and `tool:mcp:<server>` an MCP server's. */
export type MessagePartId =
  `tool:${string}` | 'prompts' | 'replies' | 'images' | 'attachments' | 'summary' | 'other';

export interface MessagePart {
  id: MessagePartId;
  tokens: number;
}

export type Tokens = Partial<Record<CategoryId, number>>;

export interface Category {
  id: CategoryId;
  tokens: number;
}

/** The state of the context window. `null` is unknown. */
export interface Figures {
  used: number | null;
  /** The window that the host compacts in, which can be smaller than the model's limit. */
  window: number | null;
  /** Also `null` when auto-compaction is off, and when more is used than the window holds. */
  compactsAt: number | null;
  /** From 0 to 100, of `window`. */
  percent: number | null;
  /** Where the categories come from. With `total`, `messages` stands for all that is used. */
  source: 'host' | 'transcript' | 'total';
  /** The categories in use. They add up to `used`. */
  categories: Category[];
  /** The parts of the `messages` category, largest first. They add up to it. */
  messages: MessagePart[] | null;
  /** Which figures are estimates. `window` covers `compactsAt`. The parts of the messages always are. */
  estimated: { used: boolean; window: boolean; percent: boolean; categories: boolean; messages: true };
}

/** The tokens that every request carries before its messages. */
export function fixedTotal(tokens: Tokens): number {
  return CATEGORY_IDS.reduce((sum, id) => (id === 'messages' ? sum : sum + (tokens[id] ?? 0)), 0);
}

/** Shares `used` out: the fixed categories, scaled down if they exceed it, and the rest as messages. */
export function shareOut(used: number, tokens: Tokens): Category[] {
  const scale = Math.min(1, used / Math.max(1, fixedTotal(tokens)));
  let exact = 0;
  let given = 0;
  // Rounding the running total, not each share, keeps the sum exact.
  return CATEGORY_IDS.map((id) => {
    exact = id === 'messages' ? used : exact + (tokens[id] ?? 0) * scale;
    const share = Math.round(exact) - given;
    given += share;
    return { id, tokens: share };
  }).filter((category) => category.tokens > 0);
}

/** A context that has outgrown its window shows that the host does not compact where we would expect it to. */
export function credibleCompaction(
  compactsAt: number | null,
  used: number | null,
  window: number,
): number | null {
  return used !== null && used > window ? null : compactsAt;
}

export function percentOf(used: number, window: number): number {
  return Math.min(100, Math.round((100 * used) / window));
}
