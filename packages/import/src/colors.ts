import type { Color, Style } from '@statusline-kit/core';
import type { Settings } from './settings';

/**
 * What ccstatusline draws for each name at colour levels 1 (or 0), 2 and 3. Only at the first are they the
 * terminal's own colours.
 */
const NAMED: readonly (readonly [name: Color & string, index: number, hex: Color])[] = [
  ['black', 16, '#000000'],
  ['red', 160, '#cc0000'],
  ['green', 70, '#4e9a06'],
  ['yellow', 178, '#c4a000'],
  ['blue', 26, '#3465a4'],
  ['magenta', 96, '#75507b'],
  ['cyan', 30, '#06989a'],
  ['white', 188, '#d3d7cf'],
  ['brightBlack', 59, '#555753'],
  ['brightRed', 203, '#ef2929'],
  ['brightGreen', 155, '#8ae234'],
  ['brightYellow', 227, '#fce94f'],
  ['brightBlue', 111, '#729fcf'],
  ['brightMagenta', 140, '#ad7fa8'],
  ['brightCyan', 80, '#34e2e2'],
  ['brightWhite', 231, '#eeeeec'],
];

/** The first colour of each gradient that has a name. */
const GRADIENTS: ReadonlyMap<string, Color> = new Map([
  ['atlas', '#feac5e'],
  ['cristal', '#bdfff3'],
  ['teen', '#77a1d3'],
  ['mind', '#473b7b'],
  ['morning', '#ff5f6d'],
  ['vice', '#5ee7df'],
  ['passion', '#f43b47'],
  ['fruit', '#ff4e50'],
  ['instagram', '#833ab4'],
  ['retro', '#3f51b1'],
  ['summer', '#fdbb2d'],
  ['rainbow', '#ff0000'],
  ['pastel', '#aee9d8'],
]);

export const GRADIENT_NOTE = 'A gradient is drawn in its first colour.';

export function isGradient(written: string | undefined): boolean {
  return written?.startsWith('gradient:') ?? false;
}

/** `undefined` for what ccstatusline leaves uncoloured, such as `none` and `gray`. */
export function colorOf(written: string | undefined, { colorLevel }: Settings): Color | undefined {
  const spec = (written ?? '').toLowerCase().replace(/^gradient:\s*/, '');
  const hex = /^(?:hex:|#)?([0-9a-f]{6})\b/.exec(spec)?.[1];
  if (hex) return `#${hex}`;
  const index = Number(/^ansi256:(\d+)/.exec(spec)?.[1]);
  if (index <= 255) return index;
  const named = NAMED.find(([name]) => name.toLowerCase() === spec.replace(/^bg/, ''));
  return named ? named[Math.max(0, colorLevel - 1)] : GRADIENTS.get(spec);
}

/** A style with only what is set, or none. */
export function styleOf({ color, background, bold, dim }: Style): Style | undefined {
  const style: Style = {
    ...(color !== undefined && { color }),
    ...(background !== undefined && { background }),
    ...(bold && { bold }),
    ...(dim && { dim }),
  };
  return Object.keys(style).length > 0 ? style : undefined;
}
