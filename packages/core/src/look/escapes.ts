import { backgroundColorNames, Chalk, type ChalkInstance, foregroundColorNames } from 'chalk';
import type { Color } from '../api/content';
import type { Depth } from './depth';

const LEVELS = { none: 0, '16': 1, '256': 2, truecolor: 3 } as const;

/** A style in the colours that the terminal has. */
export type Ink = [color: Color | null, background: Color | null, ...effects: Effect[]];
export type Effect = 'bold' | 'dim' | 'italic' | 'underline';
export type Escapes = [open: string, close: string];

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

/** What chalk writes around text in this ink. */
export function escapesOf([color, background, ...effects]: Ink, depth: Depth): Escapes {
  let brush = new Chalk({ level: LEVELS[depth] });
  if (background !== null) brush = withBackground(brush, background);
  if (color !== null) brush = withColor(brush, color);
  for (const effect of effects) brush = brush[effect];
  const [open = '', close = ''] = brush(' ').split(' ');
  return [open, close];
}
