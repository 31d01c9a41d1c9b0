import { backgroundColorNames, Chalk, type ChalkInstance, foregroundColorNames } from 'chalk';
import type { Paint } from './color';
import type { Depth } from './depth';

const BRUSHES = {
  none: new Chalk({ level: 0 }),
  '16': new Chalk({ level: 1 }),
  '256': new Chalk({ level: 2 }),
  truecolor: new Chalk({ level: 3 }),
};

/** A style in the colours that the terminal has. */
export type Ink = [color: Paint | null, background: Paint | null, ...effects: Effect[]];
export type Effect = 'bold' | 'dim' | 'italic' | 'underline';
export type Escapes = [open: string, close: string];

/** Chalk lists `gray` and `grey` among the sixteen, as other names for `blackBright`. */
function nameAt<Name extends string>(names: readonly Name[], index: number): Name | undefined {
  return index < 16 ? names.filter((name) => !/gr[ae]y/i.test(name))[index] : undefined;
}

function withColor(brush: ChalkInstance, color: Paint): ChalkInstance {
  if (typeof color === 'string') return brush.hex(color);
  const name = nameAt(foregroundColorNames, color);
  return name ? brush[name] : brush.ansi256(color);
}

function withBackground(brush: ChalkInstance, color: Paint): ChalkInstance {
  if (typeof color === 'string') return brush.bgHex(color);
  const name = nameAt(backgroundColorNames, color);
  return name ? brush[name] : brush.bgAnsi256(color);
}

/** What chalk writes around text in this ink. */
export function escapesOf([color, background, ...effects]: Ink, depth: Depth): Escapes {
  let brush = BRUSHES[depth];
  if (background !== null) brush = withBackground(brush, background);
  if (color !== null) brush = withColor(brush, color);
  for (const effect of effects) brush = brush[effect];
  const [open = '', close = ''] = brush(' ').split(' ');
  return [open, close];
}
