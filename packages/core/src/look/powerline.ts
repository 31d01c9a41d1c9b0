import type { Span } from '../api/content';
import { cleanText } from '../text/clean';
import { type Filled, fill } from './backdrop';
import type { Look } from './look';
import type { Run } from './run';

/** Shapes that are solid on their right, so that they belong to the block after them. */
const POINTS_LEFT = /^[\ue0b2\ue0b6\ue0ba\ue0be\ue0c2\ue0c5\ue0c7\ue0ca\ue0d4\u25c0\u25e2\u25e5\u2590]$/;
/** In a Nerd Font each of these is followed by its outline. */
const HAS_OUTLINE = /^[\ue0b0\ue0b2\ue0b4\ue0b6\ue0b8\ue0ba\ue0bc\ue0be\ue0c0\ue0c2]$/;

function inTurn(glyphs: readonly string[] | undefined, turn: number): string | undefined {
  return glyphs && cleanText(glyphs[turn % glyphs.length] ?? '');
}

function joint(before: Filled, after: Filled, { facing, inFrame }: Run, look: Look): Span {
  const { arrow } = look.glyphs;
  const { separator } = before.block.display;
  const chosen =
    separator === undefined
      ? inTurn(look.powerline.separators, before.block.inFrame - inFrame)
      : cleanText(separator);
  const text = chosen ?? arrow[facing];
  if (before.right === after.left) {
    // Between two blocks of one colour a solid shape would not show.
    const outline = HAS_OUTLINE.test(text) && String.fromCharCode(text.charCodeAt(0) + 1);
    const rule = facing === 'right' ? arrow.thinRight : arrow.thinLeft;
    return { text: outline || (chosen ?? rule), role: 'muted', background: after.left };
  }
  return POINTS_LEFT.test(text)
    ? { text, color: after.left, background: before.right }
    : { text, color: before.right, background: after.left };
}

export function powerline(run: Run, look: Look): Span[] {
  const { arrow } = look.glyphs;
  const start = inTurn(look.powerline.startCaps, run.inFrame) ?? (run.facing === 'left' ? arrow.start : '');
  const end = inTurn(look.powerline.endCaps, run.inFrame) ?? (run.facing === 'right' ? arrow.end : '');
  const row: Span[] = [];
  let previous: Filled | undefined;
  for (const filled of fill(run, look.padding ?? [1, 1], look)) {
    row.push(
      previous ? joint(previous, filled, run, look) : { text: start, color: filled.left },
      ...filled.pieces,
    );
    previous = filled;
  }
  row.push({ text: end, color: previous?.right });
  return row;
}
