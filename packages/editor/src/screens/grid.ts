/** The rows of a config as lines of names, for the screens that select and move them. */

import { measureRow } from '@statusline-kit/core/internal';
import type { Entry, Row } from '../config/outline';
import type { Place } from '../config/rows';
import type { Editor } from '../editor';
import { fitted, type Line, type Phrase } from '../view';

const GUTTER = 9;
const MAX_NAME = 28;

/** The index that stands for a whole row. */
export const WHOLE_ROW = -1;

export function isLocked(editor: Editor, entry: Entry): boolean {
  return entry.factory === null || (entry.factory.kind === 'local' && !editor.offerOf(entry));
}

/** A segment's name, with the text that tells it from others of its kind. */
export function nameOf(editor: Editor, entry: Entry): string {
  const name = isLocked(editor, entry)
    ? entry.code
    : (editor.offerOf(entry)?.definition.name ?? entry.factory?.name ?? '');
  const detail = entry.options[name] ?? (name === 'field' ? entry.options.path : undefined);
  return fitted(typeof detail === 'string' && detail ? `${name} "${detail}"` : name, MAX_NAME).trimEnd();
}

export function gridOf(
  editor: Editor,
  rows: readonly Row[],
  cursor: Place,
  { width, isHeld }: { width: number; isHeld: boolean },
): { body: Line[]; focus: number } {
  const body: Phrase[][] = [];
  let focus = 0;
  const chip = (text: string, isSelected: boolean, tone?: Phrase['tone']): Phrase => {
    if (!isSelected) return { text: ` ${text} `, tone };
    return isHeld ? { text: `«${text}»`, tone: 'held' } : { text: `[${text}]`, tone: 'selected' };
  };
  for (const [row, { entries, isSpread }] of rows.entries()) {
    const isWhole = cursor.row === row && cursor.index === WHOLE_ROW;
    const label = chip(isSpread ? 'Rows' : `Row ${row + 1}`, isWhole, 'faint');
    if (isWhole) focus = body.length;
    body.push([{ ...label, text: label.text.padEnd(GUTTER) }]);
    if (entries.length === 0) body.at(-1)?.push({ text: ' empty', tone: 'faint' });
    let used = GUTTER;
    for (const [index, entry] of entries.entries()) {
      const isSelected = cursor.row === row && cursor.index === index;
      const hasLock = isLocked(editor, entry);
      const span = chip(
        nameOf(editor, entry) + (hasLock ? ' (locked)' : ''),
        isSelected,
        hasLock ? 'warning' : undefined,
      );
      if (used > GUTTER && used + measureRow(span.text) > width) {
        body.push([{ text: ' '.repeat(GUTTER) }]);
        used = GUTTER;
      }
      used += measureRow(span.text);
      body.at(-1)?.push(span);
      if (isSelected) focus = body.length - 1;
    }
  }
  return { body, focus };
}
