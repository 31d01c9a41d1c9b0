import type { Color, Style } from '../api/content';

/** What each code without arguments does. `undefined` turns a part of the style off. */
const SWITCHES: Readonly<Record<number, Style>> = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  22: { bold: undefined, dim: undefined },
  23: { italic: undefined },
  24: { underline: undefined },
  39: { color: undefined },
  49: { background: undefined },
};

const isByte = (value: number): boolean => value >= 0 && value <= 255;

/** Takes `5;index` or `2;red;green;blue` off the front of `parameters`. */
function takeColor(parameters: string[]): Color | undefined {
  const isIndex = parameters.shift() === '5';
  const values = parameters.splice(0, isIndex ? 1 : 3).map(Number);
  if (!values.every(isByte)) return undefined;
  if (isIndex) return values[0];
  if (values.length < 3) return undefined;
  return `#${values.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

function changeOf(code: number, parameters: string[]): Style | undefined {
  if (code === 38) return { color: takeColor(parameters) };
  if (code === 48) return { background: takeColor(parameters) };
  // An underline's colour cannot be drawn, but its arguments must not be read as codes.
  if (code === 58) takeColor(parameters);
  if (code >= 30 && code <= 37) return { color: code - 30 };
  if (code >= 40 && code <= 47) return { background: code - 40 };
  if (code >= 90 && code <= 97) return { color: code - 90 + 8 };
  if (code >= 100 && code <= 107) return { background: code - 100 + 8 };
  return SWITCHES[code];
}

/** The style after `ESC [ parameters m`, the terminal's "select graphic rendition". */
export function applySgr(before: Style, parameters: readonly (readonly string[])[]): Style {
  let style: Style = parameters.length === 0 ? {} : before;
  const rest = parameters.map((group) => group.join(':'));
  for (let next = rest.shift(); next !== undefined; next = rest.shift()) {
    // In the colon form a code carries its own arguments, perhaps with a colour space before the channels.
    const [code, ...own] = (next === '4:0' ? '24' : next).split(':');
    if (own.length > 4) own.splice(1, 1);
    style = Number(code) === 0 ? {} : { ...style, ...changeOf(Number(code), own.length > 0 ? own : rest) };
  }
  return style;
}
