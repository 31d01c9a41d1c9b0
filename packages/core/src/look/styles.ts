import type { Span, Style } from '../api/content';
import { cleanText } from '../text/clean';
import { fill } from './backdrop';
import type { Look } from './look';
import { powerline } from './powerline';
import { restyle } from './restyle';
import { type Block, type Member, padded, type RowStyle, type Run } from './run';

function inherited(members: readonly Member[]): Style {
  const tone = members.at(-1)?.tone;
  return { ...tone, role: tone?.role ?? 'text' };
}

function separatorAfter({ display, members }: Block, look: Look): Span {
  const muted: Span = { text: cleanText(display.separator ?? look.separator), role: 'muted' };
  const style = display.separatorStyle ?? look.separatorStyle;
  const base = look.textStyle ? restyle(muted, look.textStyle) : muted;
  return restyle(base, style === 'inherit' ? inherited(members) : style);
}

function plain({ blocks }: Run, look: Look): Span[] {
  const row: Span[] = [];
  let previous: Block | undefined;
  for (const block of blocks) {
    if (previous) row.push(separatorAfter(previous, look));
    block.members.forEach(({ pieces, style }, index) => {
      row.push(...padded(block, index, look.padding ?? [0, 0], style.background, pieces));
    });
    previous = block;
  }
  return row;
}

function capsule(run: Run, look: Look): Span[] {
  const { open, close } = look.glyphs.capsule;
  // Half blocks leave half a cell empty on each side, which is gap enough.
  const space = look.glyphSet === 'unicode' ? '' : ' ';
  return fill(run, look.padding ?? (open ? [0, 0] : [1, 1]), look).flatMap(
    ({ pieces, left, right }, index) => [
      { text: index > 0 ? space : '' },
      { text: open, color: left },
      ...pieces,
      { text: close, color: right },
    ],
  );
}

/** Without colour there are no blocks, so only their outline is kept. */
function outline({ blocks, facing }: Run, { style, glyphs: { arrow } }: Look): Span[] {
  const rule = ` ${facing === 'right' ? arrow.thinRight : arrow.thinLeft} `;
  const [open, close, between] = style === 'capsule' ? ['[', ']', ' '] : ['', '', rule];
  return blocks.flatMap(({ members }, index) => [
    { text: (index > 0 ? between : '') + open },
    ...members.flatMap(({ pieces }, at) => [
      { text: members[at - 1]?.isTight === false ? ' ' : '' },
      ...pieces,
    ]),
    { text: close },
  ]);
}

export function rowStyleOf({ style, depth }: Look): RowStyle {
  return style !== 'plain' && depth === 'none' ? outline : { plain, powerline, capsule }[style];
}
