/** ccstatusline leaves custom text behind when the figure beside it is gone. Here the text is tied to its figure. */
import type { Display } from '@statusline-kit/core';
import type { Settings } from './settings';
import type { Carried } from './widgets/carry';

type Attach = Display['attach'];

/** What closes the figure before it, and each divider with its spaces. */
const BOUNDARY = /(^\s*[)\]}%»]+(?:\s*$)?|\s*[|│┃¦·•]+\s*)/;
const DIVIDER = /^\s*[|│┃¦·•]+\s*$/;
const CLOSING = /^\s*[)\]}%»]+\s*$/;
const OPENING = /[([{«:=$#]\s*$/;

/** A link is something to show in its own right. */
export function textOf({ entry, widget }: Carried): string | null {
  return entry?.use === 'text' && widget.type !== 'link' ? String(entry.text) : null;
}

function isFigure(item: Carried): boolean {
  return item.entry !== null && item.entry.use !== 'spacer' && textOf(item) === null;
}

/** A text such as `) | 7d ` belongs to two figures, so it becomes several, which touch. */
function split(item: Carried): Carried[] {
  const parts = textOf(item)?.split(BOUNDARY).filter(Boolean) ?? [];
  if (parts.length < 2) return [item];
  return parts.map((part, at) => ({
    ...item,
    entry: { ...item.entry, use: 'text', text: part },
    widget: at < parts.length - 1 ? { ...item.widget, merge: 'no-padding' } : item.widget,
  }));
}

/** Whether something that can be seen sets one widget off from the next. */
function isSetOff(before: Carried, after: Carried, { powerline, defaultSeparator }: Settings): boolean {
  const isMark = (item: Carried): boolean =>
    item.entry?.use === 'spacer' ||
    DIVIDER.test(textOf(item) ?? '') ||
    (item.widget.type === 'separator' && (item.widget.character ?? defaultSeparator ?? '|').trim() !== '');
  if (isMark(before) || isMark(after)) return true;
  return !before.widget.merge && (powerline.enabled || Boolean(defaultSeparator?.trim()));
}

function attachOf(row: readonly Carried[], at: number, settings: Settings): Attach {
  const [item, before] = [row[at], row[at - 1]];
  const text = item && textOf(item);
  if (!item || !text?.trim()) return undefined;
  const isAnywhere = { previous: row.slice(0, at).some(isFigure), next: row.slice(at).some(isFigure) };
  if (DIVIDER.test(text)) return isAnywhere.previous && isAnywhere.next ? 'between' : undefined;
  if (CLOSING.test(text) && isAnywhere.previous) return 'previous';
  if (OPENING.test(text) && isAnywhere.next) return 'next';

  const reaches = (from: number, step: 1 | -1): boolean => {
    const [here, there] = [row[from], row[from + step]];
    if (!here || !there || (step > 0 ? isSetOff(here, there, settings) : isSetOff(there, here, settings)))
      return false;
    return isFigure(there) || reaches(from + step, step);
  };
  const [hasPrevious, hasNext] = [reaches(at, -1), reaches(at, 1)];
  if (!hasPrevious || !hasNext) return hasNext ? 'next' : hasPrevious ? 'previous' : undefined;
  // Between two figures it is a label, unless it is nearer to the first, as a unit is.
  const isNearPrevious = Boolean(before?.widget.merge) && !item.widget.merge;
  return isNearPrevious || row[at + 1]?.widget.type === 'separator' ? 'previous' : 'next';
}

/** The row, with each custom text attached to the figure that it goes with. */
export function withTextAttached(widgets: readonly Carried[], settings: Settings): Carried[] {
  const row = widgets.flatMap(split);
  return row.map((item, at) => {
    const attach = attachOf(row, at, settings);
    return item.entry && attach
      ? { ...item, entry: { ...item.entry, display: { ...item.entry.display, attach } } }
      : item;
  });
}
