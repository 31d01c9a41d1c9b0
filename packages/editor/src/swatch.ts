import { colorNames, themes } from '@statusline-kit/core/internal';
import type { Written } from './config/outline';
import type { Field } from './fields';
import { shapeOf } from './shape';
import type { Line } from './view';

function inkColor(value: Written | undefined, takesColor: boolean): string | null {
  if (typeof value === 'string' && /^#([\da-f]{3}){1,2}$/i.test(value)) return value;
  if (!takesColor) return null;
  if (typeof value === 'number') return `ansi256(${value})`;
  return colorNames.some((name) => name === value)
    ? String(value).replace(/^bright(.*)/, (_, hue: string) => `${hue.toLowerCase()}Bright`)
    : null;
}

/** The colour or theme that a value of this field names, to look at. */
export function swatchOf({ name, schema }: Field, value: Written | undefined): Line {
  const [, theme] = (name === 'theme' && Object.entries(themes).find(([each]) => each === value)) || [];
  const colors = theme
    ? [theme.accent, theme.ok, theme.warning, theme.danger, theme.muted]
    : [inkColor(value, shapeOf(schema).choices.includes('brightRed'))];
  return colors.flatMap((color) => (color ? [{ text: ' ██', color }] : []));
}
