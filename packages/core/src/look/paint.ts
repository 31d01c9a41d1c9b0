import type { Span } from '../api/content';
import { memoize } from '../text/memoize';
import { type Pieces, textOf } from '../text/pieces';
import type { Depth } from './depth';
import { type Escapes, escapesOf, type Ink } from './escapes';
import type { Look } from './look';
import type { Palette } from './palette';

/** Gives the escapes for a span's style: the same object each time for the same style. */
export type Inkwell = (span: Span) => Escapes;

function colorsOf(span: Span, palette: Palette): Ink {
  if (span.background === undefined) return [palette.foreground(span), null];
  const background = palette.nearest(span.background);
  // Whoever fixes both colours means them, as for the arrow between two blocks.
  return span.color === undefined
    ? [palette.readable(palette.foreground(span), background), background]
    : [palette.paired(span.color, span.background, background), background];
}

function inkOf(span: Span, palette: Palette): Ink {
  const ink = colorsOf(span, palette);
  if (span.bold) ink.push('bold');
  if (span.dim && span.background === undefined) ink.push('dim');
  if (span.italic) ink.push('italic');
  if (span.underline) ink.push('underline');
  return ink;
}

function styleKey({ role, color, background, bold, dim, italic, underline }: Span): string {
  const effects = (bold ? 1 : 0) + (dim ? 2 : 0) + (italic ? 4 : 0) + (underline ? 8 : 0);
  return `${color ?? (typeof role === 'object' ? `series ${role.series}` : role)},${background ?? ''},${effects}`;
}

export function inkwellOf(palette: Palette, depth: Depth): Inkwell {
  return memoize((span: Span) => escapesOf(inkOf(span, palette), depth), styleKey);
}

/** The one place where text meets escapes. It closes all it opens: the host lets a colour run on. */
export function paint(rows: readonly Pieces[], look: Look): string[] {
  const { depth, escapesFor, links, glyphSet } = look;

  function inColor(row: Pieces): string {
    let painted = '';
    let current: Escapes = ['', ''];
    for (const span of row) {
      if (span.text === '') continue;
      const next = escapesFor(span);
      if (next !== current) painted += current[1] + next[0];
      current = next;
      painted += links && span.link ? `\x1b]8;;${span.link}\x07${span.text}\x1b]8;;\x07` : span.text;
    }
    return painted + current[1];
  }

  return rows.map((row) => {
    const painted = (depth === 'none' ? textOf(row) : inColor(row)).trimEnd();
    if (painted === painted.trimStart()) return painted;
    // The host trims each line, but not behind a reset or a blank Braille cell.
    const mayEscape = depth !== 'none' || glyphSet === 'ascii' || !painted.startsWith(' ');
    return mayEscape ? `\x1b[0m${painted}` : `\u2800${painted.slice(1)}`;
  });
}
