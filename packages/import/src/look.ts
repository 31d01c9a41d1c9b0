import type { Config, Style } from '@statusline-kit/core';
import { colorOf, GRADIENT_NOTE, isGradient, styleOf } from './colors';
import type { Settings, Widget } from './settings';
import { themeOf } from './themes';

/** `full-minus-40` leaves 40 cells of the terminal free, of which Claude Code takes 4 anyway. */
const RIGHT_MARGIN = 36;
const MAX_PADDING = 20;
/** By colour level. At the higher ones the terminal decides. */
const DEPTHS: readonly Config['colors'][] = ['none', '16'];

/** The colours that replace every widget's own. */
function overrides(settings: Settings): Style {
  return {
    color: colorOf(settings.overrideForegroundColor, settings),
    background: settings.powerline.enabled ? undefined : colorOf(settings.overrideBackgroundColor, settings),
  };
}

/** The style of a widget, without what a theme or an override would hide. */
export function widgetStyle(
  widget: Widget,
  usualColor: string | undefined,
  settings: Settings,
): Style | undefined {
  const over = overrides(settings);
  const isThemed = themeOf(settings) !== null;
  const keepsColors = widget.type === 'custom-command' && widget.preserveColors;
  const hasColor = !isThemed && !keepsColors && over.color === undefined;
  const hasBackground = !isThemed && over.background === undefined;
  return styleOf({
    color: hasColor ? colorOf(widget.color ?? usualColor, settings) : undefined,
    background: hasBackground ? colorOf(widget.backgroundColor, settings) : undefined,
    bold: widget.bold && !settings.globalBold,
    dim: widget.dim === true,
  });
}

export function paddingOf({ defaultPadding, defaultPaddingSide }: Settings): [left: number, right: number] {
  const cells = Math.min([...defaultPadding].length, MAX_PADDING);
  return [defaultPaddingSide === 'right' ? 0 : cells, defaultPaddingSide === 'left' ? 0 : cells];
}

function powerlineOf(settings: Settings): Config {
  const { separators, startCaps, endCaps, autoAlign, continueThemeAcrossLines } = settings.powerline;
  const theme = themeOf(settings);
  return {
    style: 'powerline',
    theme: theme?.name,
    powerline: {
      separators,
      startCaps,
      endCaps,
      colors: theme?.colors,
      continueColors: continueThemeAcrossLines || undefined,
    },
    align: autoAlign || undefined,
  };
}

/** Every setting of the config but its rows and separators. */
export function lookOf(settings: Settings): Omit<Config, 'lines'> {
  const { powerline, colorLevel, flexMode, globalBold, lines } = settings;
  const [left, right] = paddingOf(settings);
  const usualPadding = powerline.enabled ? 1 : 0;
  const hasFlex = lines.flat().some(({ type }) => type === 'flex-separator');
  return {
    ...(powerline.enabled && powerlineOf(settings)),
    padding: left !== right ? [left, right] : left === usualPadding ? undefined : left,
    textStyle: styleOf({ ...overrides(settings), bold: globalBold }),
    // In a row with no flex space the margin only made ccstatusline cut the row sooner.
    rightMargin: hasFlex && flexMode === 'full-minus-40' ? RIGHT_MARGIN : undefined,
    colors: DEPTHS[colorLevel],
  };
}

/** What differs in the line as a whole. */
export function lookNotes(settings: Settings): string[] {
  const { powerline, defaultPadding, overrideForegroundColor } = settings;
  const isUnknownTheme =
    powerline.enabled && (powerline.theme ?? 'custom') !== 'custom' && !themeOf(settings);
  return [
    isGradient(overrideForegroundColor) && GRADIENT_NOTE,
    defaultPadding.trim() !== '' && `The padding "${defaultPadding}" is drawn as spaces.`,
    isUnknownTheme &&
      `The powerline theme "${powerline.theme}" is unknown, so each widget keeps its colours.`,
  ].filter((note) => note !== false);
}
