import { colorOf, isTint } from './colors';
import type { CategoryId, Figures, MessagePartId } from './figures';
import type { Pen, Swatch } from './pen';
import type { Label } from './words';

/** Something that takes up room in the window. */
export interface Use {
  /** `used` is a total that cannot be broken down. */
  id: CategoryId | MessagePartId | 'used';
  /** The host's category that it is, or is part of. */
  category: CategoryId;
  label: Label;
  tokens: number;
  isEstimate: boolean;
}

/** A run of the bar, and its entry in the legend. */
export interface Stretch extends Pick<Use, 'label' | 'tokens' | 'isEstimate'> {
  glyph: string;
  swatch: Swatch;
  /** Its length in the bar, where that has been settled. */
  cells?: number;
}

/** There are as many patterns. */
export const MAX_NAMED = 8;

function labelOf(id: MessagePartId, source: Figures['source'], { words }: Pen): Label {
  if (id === 'other' && source === 'total') return words.parts.unsorted;
  if (id === 'prompts' || id === 'replies' || id === 'images') return words.parts[id];
  if (id === 'attachments' || id === 'summary' || id === 'other') return words.parts[id];
  const name = id.replace(/^tool:(mcp:)?/, '');
  return [words.results(id.startsWith('tool:mcp:') ? `${name} MCP` : name), name];
}

/** The categories, with the messages as their parts where those are known. Largest first. */
export function usesOf({ categories, messages, source, estimated }: Figures, pen: Pen): Use[] {
  return categories
    .flatMap(({ id: category, tokens }): Use[] => {
      if (category === 'messages' && messages)
        return messages.map(({ id, tokens }) => ({
          id,
          category,
          tokens,
          label: labelOf(id, source, pen),
          isEstimate: true,
        }));
      const id = category === 'messages' && source === 'total' ? 'used' : category;
      return [{ id, category, tokens, label: pen.words.parts[id], isEstimate: estimated.categories }];
    })
    .sort((a, b) => b.tokens - a.tokens);
}

/** The first `count` uses, each in its own colour and a pattern, and then all the others as one. */
export function stretchesOf(uses: readonly Use[], count: number, pen: Pen): Stretch[] {
  const { ranks, rest, chosen } = pen.glyphs;
  const named = uses.slice(0, Math.min(count, MAX_NAMED));
  const others = uses.slice(named.length);
  const colors = named.map(({ id }) => colorOf(id));
  const stretches = named.map(({ id, category, label, tokens, isEstimate }, rank): Stretch => {
    const glyph = chosen[category];
    // Of two that share a colour, the smaller shows its pattern.
    const isDistinct = colors.indexOf(colorOf(id)) === rank && (pen.glyphs.hasTints || !isTint(colorOf(id)));
    const isSolid = !glyph && pen.glyphs.isSolid && isDistinct;
    return {
      label,
      tokens,
      isEstimate,
      glyph: glyph ?? ranks[rank] ?? rest,
      swatch: { part: category, color: colorOf(id), isSolid },
    };
  });
  if (others.length === 0) return stretches;
  const label = pen.words.more(others.length);
  return [
    ...stretches,
    {
      label: [label, label],
      tokens: others.reduce((sum, use) => sum + use.tokens, 0),
      isEstimate: others.some((use) => use.isEstimate),
      glyph: rest,
      swatch: { part: null, color: null, isSolid: pen.glyphs.isSolid },
    },
  ];
}

/** What follows the uses: the free space, and what is left of the buffer. */
export function vacanciesOf({ used, window, compactsAt, estimated }: Figures, pen: Pen): Stretch[] {
  if (window === null) return [];
  const free = Math.max(0, (compactsAt ?? window) - (used ?? 0));
  const tokens = { free_space: free, autocompact_buffer: Math.max(0, window - (used ?? 0) - free) };
  return (['free_space', 'autocompact_buffer'] as const).map((id) => ({
    label: pen.words.parts[id],
    tokens: tokens[id],
    isEstimate: id === 'free_space' && (estimated.used || estimated.window),
    glyph: pen.glyphs.chosen[id] ?? pen.glyphs[id],
    swatch: { part: id, color: null, isSolid: false },
  }));
}
