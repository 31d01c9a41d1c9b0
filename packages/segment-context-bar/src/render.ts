import type { Content, Span, View } from '@statusline-kit/core';
import type { ContextBarOptions } from './options';
import { drawBand } from './portable/band';
import { hexOf } from './portable/colors';
import type { Figures } from './portable/figures';
import { ASCII_GLYPHS, UNICODE_GLYPHS } from './portable/glyphs';
import { drawHeaders } from './portable/header';
import { type Pen, type Piece, widthOf } from './portable/pen';
import { drawInline, drawRow, drawWithNames } from './portable/row';
import type { Words } from './portable/words';

type BarView = View<Figures, Required<ContextBarOptions>, Words>;

export function penFor(view: BarView): Pen {
  const { minWidth, warningAt, dangerAt, glyphs: chosen } = view.options;
  const glyphs = view.glyph({ unicode: UNICODE_GLYPHS, ascii: ASCII_GLYPHS });
  return {
    minWidth,
    warningAt,
    dangerAt,
    glyphs: {
      ...glyphs,
      key: view.colors === 'none' ? null : glyphs.key,
      hasTints: view.colors !== '16',
      chosen,
    },
    words: view.words,
    measure: view.measure,
    truncate: view.truncate,
    count: view.format.count,
  };
}

export function paint(piece: Piece, { options, theme }: BarView): Span {
  const { text } = piece;
  if ('tone' in piece) return { text, role: piece.tone, bold: piece.bold };
  const { part, isSolid } = piece.swatch;
  const chosen = part === null ? undefined : options.palette[part];
  if (piece.swatch.color === null && !isSolid) return { text, role: 'muted', color: chosen };
  const color = chosen ?? hexOf(piece.swatch.color, theme);
  return { text, color, background: isSolid ? color : undefined };
}

/** A band or a legend beneath would leave a host of this many rows none for the rest. */
const FEW_ROWS = 3;

function optionsFor({ options, maxRows }: BarView): BarView['options'] {
  const isTall = options.form === 'band' || (options.form === 'row' && options.legend === true);
  return isTall && maxRows <= FEW_ROWS ? { ...options, form: 'row', legend: 'beside' } : options;
}

export function render(view: BarView): Content {
  const { data, width } = view;
  const options = optionsFor(view);
  const pen = penFor(view);
  const painted = (rows: Piece[][]): Span[][] => rows.map((row) => row.map((piece) => paint(piece, view)));
  switch (options.form) {
    case 'inline':
      return { forms: painted(drawInline(data, pen)) };
    case 'band':
      return { rows: painted(drawBand(data, width, pen)) };
    case 'row': {
      const { legend } = options;
      const [fill, below] = painted(
        legend === 'beside' ? [drawWithNames(data, width, pen)] : drawRow(data, width, pen, legend),
      );
      return { fill, below, minWidth: widthOf(drawHeaders(data, pen).at(-1) ?? [], pen) };
    }
  }
}
