import type { FixedSize } from '@statusline-kit/core';
import { CATEGORY_IDS, type CategoryId, type Tokens } from '../portable/figures';

/** The size of each fixed category, by the names under which the host replaces or removes its entries. */
export type Characters = Readonly<Partial<Record<CategoryId, Readonly<Record<string, number>>>>>;

export function withSize(sizes: Characters, { category, name, characters, isAdded }: FixedSize): Characters {
  const earlier = isAdded ? (sizes[category]?.[name] ?? 0) : 0;
  return { ...sizes, [category]: { ...sizes[category], [name]: earlier + characters } };
}

/** The fixed categories, or `null` until the transcript has the tools, which are most of them. */
export function estimateTokens(characters: Characters, charactersPerToken: number): Tokens | null {
  if (!characters.system_tools?.['']) return null;
  const tokens: Tokens = {};
  for (const id of CATEGORY_IDS) {
    const total = Object.values(characters[id] ?? {}).reduce((sum, count) => sum + count, 0);
    if (total > 0) tokens[id] = Math.round(total / charactersPerToken);
  }
  return tokens;
}
