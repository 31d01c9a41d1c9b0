import type { Color, Span } from '../api/content';
import type { Pieces } from '../text/pieces';
import type { BlockColor } from './block-colors';
import { type Paint, withoutName } from './color';
import type { Look } from './look';
import { type Block, type Member, padded, type Run } from './run';

/** A block on its background. Merged segments may each have a background, so its two ends can differ. */
export interface Filled {
  block: Block;
  pieces: Pieces;
  left: Paint;
  right: Paint;
}

function colorsOf(member: Member, block: Block, { blockColors, palette, powerline }: Look): BlockColor {
  if (member.style.background !== undefined) return { background: member.style.background };
  const { lead, cycle } = blockColors;
  const turn = powerline.continueColors ? block.inFrame : block.inRow;
  const colors = block.inFrame === 0 ? lead : (cycle[turn % cycle.length] ?? lead);
  if (member.isFill && colors.color !== undefined)
    return cycle.find(({ color }) => color === undefined) ?? colors;
  // One ink would hide a warning, so the block takes the warning's colour.
  const alarm =
    colors.color !== undefined && member.alarm ? palette.foreground({ role: member.alarm }) : null;
  return alarm === null ? colors : { background: alarm, color: lead.color };
}

function inkOf(span: Span, { style }: Member, colors: BlockColor, background: Paint, look: Look): Paint {
  const { palette, powerline } = look;
  const isChosen = style.background !== undefined || Array.isArray(powerline.colors);
  const fixed: Color | undefined = style.color ?? colors.color;
  if (fixed === undefined)
    return palette.readable(palette.foreground(span.dim ? { role: 'muted' } : span), background);
  // Whoever fixes both colours means them.
  return isChosen && !span.dim
    ? palette.paired(fixed, colors.background, background)
    : palette.readable(palette.nearest(fixed), background);
}

/** Puts each block of a run on its background. Neighbours that were meant to differ do so in few colours too. */
export function fill({ blocks }: Run, padding: readonly [number, number], look: Look): Filled[] {
  const { palette } = look;
  let previous: { meant: Paint; shown: Paint } | undefined;

  function backgroundFor(color: Color): Paint {
    const meant = withoutName(color);
    if (previous?.meant === meant) return previous.shown;
    const nearest = palette.nearest(meant);
    previous = { meant, shown: nearest === previous?.shown ? palette.apartFrom(meant, nearest) : nearest };
    return previous.shown;
  }

  return blocks.map((block) => {
    const pieces: Span[] = [];
    const backgrounds = block.members.map((member, index) => {
      const colors = colorsOf(member, block, look);
      const background = backgroundFor(colors.background);
      const spans = member.pieces.map((span): Span => {
        if (span.background !== undefined && span.background !== member.style.background) return span;
        return { ...span, background, color: inkOf(span, member, colors, background, look) };
      });
      pieces.push(...padded(block, index, padding, background, spans));
      return background;
    });
    return { block, pieces, left: backgrounds[0] ?? 0, right: backgrounds.at(-1) ?? 0 };
  });
}
