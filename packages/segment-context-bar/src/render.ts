import type { Content, Span, View } from '@statusline-kit/core';
import type { ContextBarOptions } from './options';
import { drawBand } from './portable/band';
import { CATEGORY_IDS, type Figures, type PartId } from './portable/figures';
import { ASCII_GLYPHS, UNICODE_GLYPHS } from './portable/glyphs';
import { drawHeaders } from './portable/header';
import { type Pen, type Piece, widthOf } from './portable/pen';
import { drawInline, drawRow } from './portable/row';
import { ENGLISH, KOREAN } from './portable/words';

type BarView = View<Figures, ContextBarOptions>;

function penFor(view: BarView): Pen {
  const glyphs = view.glyph({ unicode: UNICODE_GLYPHS, ascii: ASCII_GLYPHS });
  return {
    ...view.options,
    glyphs: { ...glyphs, parts: { ...glyphs.parts, ...view.options.glyphs } },
    words: view.localize({ en: ENGLISH, ko: KOREAN }),
    measure: view.measure,
    count: view.format.count,
  };
}

function paintPart(text: string, part: PartId, { options, theme }: BarView): Span {
  const chosen = options.palette[part];
  if (part === 'free_space' || part === 'autocompact_buffer') return { text, role: 'muted', color: chosen };
  const series = CATEGORY_IDS.indexOf(part);
  const color = chosen ?? theme.series[series % theme.series.length];
  return { text, color, background: text.startsWith(UNICODE_GLYPHS.parts[part]) ? color : undefined };
}

export function render(view: BarView): Content {
  const { data, options, width } = view;
  const pen = penFor(view);
  const paint = (pieces: Piece[]): Span[] =>
    pieces.map((piece) =>
      'part' in piece
        ? paintPart(piece.text, piece.part, view)
        : { text: piece.text, role: piece.tone, bold: piece.bold },
    );
  switch (options.form) {
    case 'inline':
      return { forms: drawInline(data, pen).map(paint) };
    case 'band':
      return { rows: drawBand(data, width, pen).map(paint) };
    case 'row':
      return {
        fill: paint(drawRow(data, width, pen)),
        minWidth: widthOf(drawHeaders(data, pen).at(-1) ?? [], pen),
      };
  }
}
