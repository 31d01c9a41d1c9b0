import type { Color, Span } from '../api/content';
import type { Pieces } from '../text/pieces';
import type { Look } from './look';

/** A segment as it goes into a row. */
export interface Block {
  pieces: Pieces;
  /** Its place among the row's segments. */
  position: number;
  /** The first segment of the frame stands out in the accent colour. */
  isLead: boolean;
  /** Set by the segment's `display`. */
  background: Color | undefined;
}

/** Draws a run of neighbouring segments. A run after a gap faces left. */
export interface RowStyle {
  /** All that is drawn around a run, whichever way it faces, and between two of its segments. */
  around: string;
  between: string;
  draw(blocks: readonly Block[], facing: 'left' | 'right'): Pieces;
}

function joined(open: string, close: string, separator: (facing: string) => string): RowStyle {
  const muted = (text: string): Span[] => (text ? [{ text, role: 'muted' }] : []);
  return {
    around: open + close,
    between: close + separator('right') + open,
    draw: (blocks, facing) =>
      blocks.flatMap(({ pieces }, index) => [
        ...muted((index > 0 ? separator(facing) : '') + open),
        ...pieces,
        ...muted(close),
      ]),
  };
}

function backgroundOf(block: Block, { palette }: Look): Color {
  if (block.background !== undefined) return palette.nearest(block.background);
  return (block.isLead ? palette.foreground({ role: 'accent' }) : null) ?? palette.block(block.position);
}

function onBackground(block: Block, background: Color, padding: string, look: Look): Span[] {
  const { palette, theme } = look;
  // No hue survives being made readable on the accent colour, so the lead is written in one ink.
  const ink = block.isLead && block.background === undefined ? palette.nearest(theme.surface) : null;
  const spans = block.pieces.map((span): Span => {
    if (span.background !== undefined && span.background !== block.background) return span;
    const color = ink ?? palette.foreground(span.dim ? { role: 'muted' } : span);
    return { ...span, background, color: palette.readable(color, background) };
  });
  return padding ? [{ text: padding, background }, ...spans, { text: padding, background }] : spans;
}

function powerline(look: Look): RowStyle {
  const shapes = look.glyphs.arrow;
  // Blocks that meet flat are told apart by their backgrounds, and at sixteen colours those are all the same.
  const needsRules = look.depth === '16' && !shapes.right;
  const arrow = needsRules ? { ...shapes, right: shapes.thinRight, left: shapes.thinLeft } : shapes;

  function joint(before: Color, after: Color, facing: string): Span {
    if (before === after && arrow.right) {
      return {
        text: facing === 'right' ? arrow.thinRight : arrow.thinLeft,
        role: 'muted',
        background: after,
      };
    }
    return facing === 'right'
      ? { text: arrow.right, color: before, background: after }
      : { text: arrow.left, color: after, background: before };
  }

  return {
    around: `  ${arrow.end}`,
    between: `  ${arrow.right}`,
    draw(blocks, facing) {
      const row: Span[] = [];
      let previous: Color | undefined;
      for (const block of blocks) {
        const background = backgroundOf(block, look);
        if (previous !== undefined) row.push(joint(previous, background, facing));
        else if (facing === 'left') row.push({ text: arrow.start, color: background });
        row.push(...onBackground(block, background, ' ', look));
        previous = background;
      }
      return facing === 'right' ? [...row, { text: arrow.end, color: previous }] : row;
    },
  };
}

function capsule(look: Look): RowStyle {
  const { open, close } = look.glyphs.capsule;
  const padding = open ? '' : ' ';
  // Half blocks leave half a cell empty on each side, which is gap enough.
  const space = look.glyphSet === 'unicode' ? '' : ' ';
  const around = open + padding + padding + close;
  return {
    around,
    between: around + space,
    draw: (blocks) =>
      blocks.flatMap((block, index) => {
        const color = backgroundOf(block, look);
        return [
          { text: index > 0 ? space : '' },
          { text: open, color },
          ...onBackground(block, color, padding, look),
          { text: close, color },
        ];
      }),
  };
}

export function rowStyleOf(look: Look): RowStyle {
  if (look.style === 'plain') return joined('', '', () => look.separator);
  if (look.depth !== 'none') return look.style === 'powerline' ? powerline(look) : capsule(look);
  // Without colour there are no blocks, so only their outline is kept.
  if (look.style === 'capsule') return joined('[', ']', () => ' ');
  const { thinLeft, thinRight } = look.glyphs.arrow;
  return joined('', '', (facing) => ` ${facing === 'right' ? thinRight : thinLeft} `);
}
