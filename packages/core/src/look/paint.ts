import { backgroundColorNames, Chalk, type ChalkInstance, foregroundColorNames } from 'chalk';
import type { Color, Span } from '../api/content';
import type { Pieces } from '../text/pieces';
import type { Look } from './look';

const LEVELS = { none: 0, '16': 1, '256': 2, truecolor: 3 } as const;

/** Chalk lists `gray` and `grey` among the sixteen, as other names for `blackBright`. */
function nameAt<Name extends string>(names: readonly Name[], index: number): Name | undefined {
  return index < 16 ? names.filter((name) => !/gr[ae]y/i.test(name))[index] : undefined;
}

function withColor(brush: ChalkInstance, color: Color): ChalkInstance {
  if (typeof color === 'string') return brush.hex(color);
  const name = nameAt(foregroundColorNames, color);
  return name ? brush[name] : brush.ansi256(color);
}

function withBackground(brush: ChalkInstance, color: Color): ChalkInstance {
  if (typeof color === 'string') return brush.bgHex(color);
  const name = nameAt(backgroundColorNames, color);
  return name ? brush[name] : brush.bgAnsi256(color);
}

/** Returns the one function that writes escapes. It closes all it opens: the host lets a colour run on. */
export function painterFor({ depth, palette, links, glyphSet }: Look): (row: Pieces) => string {
  const chalk = new Chalk({ level: LEVELS[depth] });
  const brushes = new Map<string, ChalkInstance>();

  function mixBrush(span: Span): ChalkInstance {
    let brush = chalk;
    let color = palette.foreground(span);
    if (span.background !== undefined) {
      const background = palette.nearest(span.background);
      brush = withBackground(brush, background);
      // Whoever fixes both colours means them, as for the arrow between two blocks.
      if (span.color === undefined) color = palette.readable(color, background);
    }
    if (color !== null) brush = withColor(brush, color);
    if (span.bold) brush = brush.bold;
    if (span.dim && span.background === undefined) brush = brush.dim;
    if (span.italic) brush = brush.italic;
    return span.underline ? brush.underline : brush;
  }

  function paintRow(row: Pieces): string {
    let painted = '';
    let run = '';
    let runKey = '';
    let brush = chalk;
    for (const span of row) {
      const role = typeof span.role === 'object' ? span.role.series : span.role;
      const key = [
        role,
        span.color,
        span.background,
        span.bold,
        span.dim,
        span.italic,
        span.underline,
      ].join();
      if (key !== runKey) {
        painted += brush(run);
        brush = brushes.get(key) ?? mixBrush(span);
        brushes.set(key, brush);
        run = '';
        runKey = key;
      }
      run += links && span.link ? `\x1b]8;;${span.link}\x07${span.text}\x1b]8;;\x07` : span.text;
    }
    return painted + brush(run);
  }

  return (row) => {
    const painted = (depth === 'none' ? row.map((span) => span.text).join('') : paintRow(row)).trimEnd();
    if (painted === painted.trimStart()) return painted;
    // The host trims each line, but not behind a reset or a blank Braille cell.
    const mayEscape = depth !== 'none' || glyphSet === 'ascii' || !painted.startsWith(' ');
    return mayEscape ? `\x1b[0m${painted}` : `\u2800${painted.slice(1)}`;
  };
}
