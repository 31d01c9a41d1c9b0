import type { Color } from '../api/content';
import type { Fields } from '../api/transcript';

export type Rgb = readonly [red: number, green: number, blue: number];

/** xterm's first sixteen. Terminals choose their own, so these are only a fair guess. */
const NAMED = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000,
  0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

/** Two steps of the palette's greys, squared as `distance` is. */
const MIN_DISTANCE = 3 * 20 ** 2;

/** The terminal's first sixteen, in its order, and then another name for `brightBlack`. */
export const colorNames = [
  'black',
  'red',
  'green',
  'yellow',
  'blue',
  'magenta',
  'cyan',
  'white',
  'brightBlack',
  'brightRed',
  'brightGreen',
  'brightYellow',
  'brightBlue',
  'brightMagenta',
  'brightCyan',
  'brightWhite',
  'gray',
] as const satisfies readonly Color[];

/** JSON Schema for an option that is a `Color`. */
export const colorSchema: Fields = {
  anyOf: [
    { enum: colorNames },
    { type: 'string', pattern: '^#([0-9a-fA-F]{3}){1,2}$' },
    { type: 'integer', minimum: 0, maximum: 255 },
  ],
};

/** A colour as it can be written to a terminal. */
export type Paint = `#${string}` | number;

export function withoutName(color: Color): Paint {
  if (typeof color === 'number' || isHex(color)) return color;
  return colorNames.indexOf(color === 'gray' ? 'brightBlack' : color);
}

export function isHex(value: unknown): value is `#${string}` {
  return typeof value === 'string' && /^#(?:[0-9a-f]{3}){1,2}$/i.test(value);
}

export function isColor(value: unknown): value is Color {
  if (typeof value === 'number') return Number.isInteger(value) && value >= 0 && value <= 255;
  return isHex(value) || colorNames.some((name) => name === value);
}

function unpack(value: number): Rgb {
  return [value >> 16, (value >> 8) & 255, value & 255];
}

function cubeLevel(step: number): number {
  return step === 0 ? 0 : 55 + step * 40;
}

export function toRgb(given: Color): Rgb {
  const color = withoutName(given);
  if (typeof color === 'string') {
    return unpack(Number.parseInt((color.length === 4 ? color.replace(/\w/g, '$&$&') : color).slice(1), 16));
  }
  if (color < 16) return unpack(NAMED[color] ?? 0);
  if (color >= 232) return unpack((8 + (color - 232) * 10) * 0x010101);
  const cell = color - 16;
  return [cubeLevel(Math.floor(cell / 36)), cubeLevel(Math.floor(cell / 6) % 6), cubeLevel(cell % 6)];
}

export function mix(from: Color, to: Color, amount: number): `#${string}` {
  const [a, b] = [toRgb(from), toRgb(to)];
  const channel = (index: 0 | 1 | 2): number => Math.round(a[index] + (b[index] - a[index]) * amount);
  return `#${((channel(0) << 16) | (channel(1) << 8) | channel(2)).toString(16).padStart(6, '0')}`;
}

function linear(channel: number): number {
  return channel <= 10 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4;
}

function luminance(color: Color): number {
  const rgb = toRgb(color);
  return 0.2126 * linear(rgb[0]) + 0.7152 * linear(rgb[1]) + 0.0722 * linear(rgb[2]);
}

/** Whether black text has more contrast on it than white. */
export function isLight(color: Color): boolean {
  return luminance(color) > 0.179;
}

/** The WCAG contrast ratio, from 1 to 21. */
export function contrast(a: Color, b: Color): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function distance(a: Rgb, b: Rgb): number {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;
}

function cubeStep(channel: number): number {
  return channel < 48 ? 0 : Math.max(1, Math.round((channel - 55) / 40));
}

/** Chalk's own conversion takes the colour cube to be evenly spaced, which washes every theme out. */
export function nearestOf256(color: Paint): number {
  if (typeof color === 'number') return color;
  const rgb = toRgb(color);
  const cube = 16 + 36 * cubeStep(rgb[0]) + 6 * cubeStep(rgb[1]) + cubeStep(rgb[2]);
  const grey = 232 + Math.max(0, Math.min(23, Math.round(((rgb[0] + rgb[1] + rgb[2]) / 3 - 8) / 10)));
  return distance(rgb, toRgb(grey)) < distance(rgb, toRgb(cube)) ? grey : cube;
}

/** Goes by hue, since the nearest of sixteen to any soft colour is a grey. */
export function nearestOf16(color: Paint): number {
  if (typeof color === 'number' && color < 16) return color;
  const [red, green, blue] = toRgb(color);
  const [low, high] = [Math.min(red, green, blue), Math.max(red, green, blue)];
  if (high - low < 40) return high < 64 ? 0 : high < 176 ? 8 : high < 240 ? 7 : 15;
  const middle = (low + high) / 2;
  return (red > middle ? 1 : 0) + (green > middle ? 2 : 0) + (blue > middle ? 4 : 0) + (low > 110 ? 8 : 0);
}

/** The nearest of the first `count` colours that can be told from all the `others`. Of 256, the sixteen that terminals redefine are left out. */
export function nearestApartFrom(color: Color, others: readonly Color[], count: 16 | 256): number {
  const [wanted, taken] = [toRgb(color), others.map(toRgb)];
  let best = { index: 0, away: Number.POSITIVE_INFINITY };
  for (let index = count === 16 ? 0 : 16; index < count; index++) {
    const rgb = toRgb(index);
    const away = distance(rgb, wanted);
    if (away < best.away && taken.every((other) => distance(rgb, other) >= MIN_DISTANCE))
      best = { index, away };
  }
  return best.index;
}
