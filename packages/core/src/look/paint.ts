import type { Span } from '../api/content';
import { type Pieces, textOf } from '../text/pieces';
import { type Escapes, escapesOf, type Ink } from './escapes';
import type { Look } from './look';
import type { Palette } from './palette';

function inkOf(span: Span, palette: Palette): Ink {
  const color = palette.foreground(span);
  const background = span.background === undefined ? null : palette.nearest(span.background);
  // Whoever fixes both colours means them, as for the arrow between two blocks.
  const mustBeReadable = background !== null && span.color === undefined;
  const ink: Ink = [mustBeReadable ? palette.readable(color, background) : color, background];
  if (span.bold) ink.push('bold');
  if (span.dim && background === null) ink.push('dim');
  if (span.italic) ink.push('italic');
  if (span.underline) ink.push('underline');
  return ink;
}

function styleKey({ role, color, background, bold, dim, italic, underline }: Span): string {
  return [
    typeof role === 'object' ? role.series : role,
    color,
    background,
    bold,
    dim,
    italic,
    underline,
  ].join();
}

/** The one place where text meets escapes. It closes all it opens: the host lets a colour run on. */
export function paint(rows: readonly Pieces[], look: Look): string[] {
  const { depth, palette, links, glyphSet } = look;
  const byStyle = new Map<string, Escapes>();

  function escapesFor(span: Span): Escapes {
    const key = styleKey(span);
    let escapes = byStyle.get(key);
    if (!escapes) {
      escapes = escapesOf(inkOf(span, palette), depth);
      byStyle.set(key, escapes);
    }
    return escapes;
  }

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
