import type { Theme, ThemeName } from '../api/theme';
import { isHex } from './color';
import { themes } from './themes';

/**
 * Makes a theme from the colours that differ from a built-in one.
 *
 * @example
 * defineTheme({ extends: 'nord', accent: '#ff79c6' })
 */
export function defineTheme(colors: Partial<Theme> & { extends?: ThemeName }): Theme {
  const { extends: base = 'default', ...changes } = colors;
  if (!Object.hasOwn(themes, base)) {
    throw new Error(
      `defineTheme: there is no theme "${base}". Use one of ${Object.keys(themes).join(', ')}.`,
    );
  }
  const theme = { ...themes[base] };
  for (const [role, value] of Object.entries(changes)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(theme, role)) {
      throw new Error(
        `defineTheme: there is no role "${role}". Use one of ${Object.keys(theme).join(', ')}.`,
      );
    }
    const isValid =
      role === 'series'
        ? Array.isArray(value) && value.length > 0 && value.every(isHex)
        : isHex(value) || (role === 'text' && value === null);
    if (!isValid) {
      const wanted =
        role === 'series' ? "a list of colours, such as ['#88c0d0']" : "a colour such as '#88c0d0'";
      throw new Error(`defineTheme: ${role} is ${JSON.stringify(value)}. Give ${wanted}.`);
    }
    Object.assign(theme, { [role]: value });
  }
  return theme;
}
