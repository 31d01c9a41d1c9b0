/**
 * In ccstatusline a separator is a widget, and widgets with none between them touch. Here each segment says what
 * follows it.
 */
import { builtIns } from '@statusline-kit/config';
import type { Display } from '@statusline-kit/core';
import { addNote, type Entry, literal } from './entry';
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
const USUAL_PRIORITY = 50;

const spaced = (separator: string): string => SPACED.get(separator) ?? separator;
const isSeparator = ({ widget }: Carried): boolean => widget.type === 'separator';
const textOf = ({ entry }: Carried): string | null => (entry?.use === 'text' ? String(entry.text) : null);

/** A segment of spaces alone would take no room, so such text joins the separator. */
const isSpaces = (item: Carried): boolean => textOf(item)?.trim() === '';

/** Writes text that hides along with its neighbour into that one's format. Returns the rest of the row. */
function withTextFolded(row: readonly Carried[]): Carried[] {
  const isTarget = (item: Carried | undefined): item is Carried & { entry: Entry } =>
    Boolean(item?.entry) && item?.entry?.use !== 'text' && item?.entry?.use !== 'spacer';
  return row.filter((item, at) => {
    const text = textOf(item);
    if (text === null || !item.followsTarget) return true;
    const isBefore = item.widget.merge !== false && isTarget(row[at + 1]);
    const target = row[isBefore ? at + 1 : at - 1];
    if (!isTarget(target) || !(isBefore || target.widget.merge)) return true;

    const { label, icon, format = '{text}', thresholds, ...rest } = target.entry.display ?? {};
    const prefix = literal([label, icon].map((part) => (part ? `${part} ` : '')).join(''));
    const around = (inner: string): string =>
      isBefore ? literal(text) + prefix + inner : prefix + inner + literal(text);
    target.entry.display = {
      ...rest,
      format: around(format),
      thresholds: thresholds?.map((rule) => ({ ...rule, format: rule.format && around(rule.format) })),
    };
    if (!isBefore) target.widget = { ...target.widget, merge: item.widget.merge };
    item.outcome.as = 'display.format';
    addNote(item.outcome, `It takes the colour of ${target.widget.type}.`);
    return false;
  });
}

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

/** Fixed text means little without the figure beside it, so the two leave a narrow row together, from the right. */
function sharePriority(entries: readonly Entry[]): void {
  const usual = ({ use }: Entry): number => builtIns.get(use)?.definition.priority ?? USUAL_PRIORITY;
  if (!entries.some(({ use }) => use === 'text')) return;
  const priority = Math.max(...entries.map((entry) => entry.priority ?? usual(entry)));
  for (const entry of entries) entry.priority = priority === usual(entry) ? undefined : priority;
}

export function linkRow(widgets: readonly Carried[], settings: Settings): Link[] {
  const row = withTextFolded(widgets).filter((item) => item.entry || isSeparator(item));
  for (const { outcome } of row.filter(isSpaces)) outcome.as = 'separator';
  const isSegment = (item: Carried): boolean => item.entry !== null && !isSpaces(item);
  const jointOf = settings.powerline.enabled ? powerlineJoint : plainJoint;

  const links: Link[] = [];
  let phrase: Entry[] = [];
  for (const [at, item] of row.entries()) {
    if (!item.entry || !isSegment(item)) continue;
    const nextAt = row.findIndex((other, index) => index > at && isSegment(other));
    const meetsNext = [item, row[nextAt]].every((one) => one && one.entry?.use !== 'spacer');
    const joint = meetsNext ? jointOf(item, row.slice(at + 1, nextAt), settings) : null;
    links.push({ entry: item.entry, joint });
    phrase.push(item.entry);
    if (joint?.merge || joint?.separator?.trim() === '') continue;
    sharePriority(phrase);
    phrase = [];
  }
  return links;
}
