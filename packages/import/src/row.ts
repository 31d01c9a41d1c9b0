/**
 * In ccstatusline a separator is a widget, and widgets with none between them touch. Here each segment says what
 * follows it.
 */
import type { Display } from '@statusline-kit/core';
import { textOf, withTextAttached } from './attach';
import type { Entry } from './entry';
import { paddingOf, widgetStyle } from './look';
import type { Settings } from './settings';
import type { Carried } from './widgets/carry';

export type Joint = Pick<Display, 'merge' | 'separator' | 'separatorStyle'>;

/** A segment, and how it meets the next. The last of a row, and one before flex space, meet nothing. */
export interface Link {
  entry: Entry;
  joint: Joint | null;
}

const SPACED: ReadonlyMap<string, string> = new Map([
  ['|', ' | '],
  [',', ', '],
  ['-', ' - '],
]);

const spaced = (separator: string): string => SPACED.get(separator) ?? separator;
const isSeparator = ({ widget }: Carried): boolean => widget.type === 'separator';

/** A segment of spaces alone would take no room, so such text joins the separator. */
const isSpaces = (item: Carried): boolean => textOf(item)?.trim() === '';

function mergeOf({ widget }: Carried, settings: Settings): Joint {
  return { merge: widget.merge === 'no-padding' && settings.defaultPadding ? 'tight' : true };
}

function powerlineJoint(before: Carried, between: readonly Carried[], settings: Settings): Joint {
  if (![before, ...between].every((item) => item.widget.merge && !isSeparator(item))) return {};
  return between.length > 0 ? { merge: true } : mergeOf(before, settings);
}

function plainJoint(before: Carried, between: readonly Carried[], settings: Settings): Joint {
  const { defaultSeparator, inheritSeparatorColors, version } = settings;
  const characterOf = ({ widget }: Carried): string => widget.character ?? defaultSeparator ?? '|';
  // Version 1 left separator widgets out where there was a default one.
  const separators = version === 1 && defaultSeparator ? [] : between.filter(isSeparator);
  const chosen = separators.find((item) => characterOf(item).trim()) ?? separators.at(-1);
  const shown = between.filter((item) => item === chosen || isSpaces(item));

  const [left, right] = paddingOf(settings);
  const written = (item: Carried): string =>
    item === chosen ? spaced(characterOf(item)) : `${' '.repeat(left)}${textOf(item)}${' '.repeat(right)}`;
  const after = ({ widget }: Carried): string => (widget.merge ? '' : spaced(defaultSeparator ?? ''));
  const separator = after(before) + shown.map((item) => written(item) + after(item)).join('');
  if (separator === '') return mergeOf(before, settings);

  const own = chosen && widgetStyle(chosen.widget, undefined, settings);
  return { separator, separatorStyle: own ?? (inheritSeparatorColors ? 'inherit' : undefined) };
}

export function linkRow(widgets: readonly Carried[], settings: Settings): Link[] {
  const row = withTextAttached(
    widgets.filter((item) => item.entry || isSeparator(item)),
    settings,
  );
  for (const { outcome } of row.filter(isSpaces)) outcome.as = 'separator';
  const isSegment = (item: Carried): boolean => item.entry !== null && !isSpaces(item);
  const jointOf = settings.powerline.enabled ? powerlineJoint : plainJoint;

  const links: Link[] = [];
  for (const [at, item] of row.entries()) {
    if (!item.entry || !isSegment(item)) continue;
    const nextAt = row.findIndex((other, index) => index > at && isSegment(other));
    const meetsNext = [item, row[nextAt]].every((one) => one && one.entry?.use !== 'spacer');
    const joint = meetsNext ? jointOf(item, row.slice(at + 1, nextAt), settings) : null;
    links.push({ entry: item.entry, joint });
  }
  return links;
}
