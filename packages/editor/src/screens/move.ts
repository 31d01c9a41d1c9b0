import type { Edit } from '../config/apply';
import type { Row } from '../config/outline';
import type { Destination, Place } from '../config/rows';
import type { Editor } from '../editor';
import type { Screen, View } from '../view';
import { gridOf, WHOLE_ROW } from './grid';

function viewOf(editor: Editor, name: string, rows: readonly Row[], cursor: Place, width: number): View {
  const isRow = cursor.index === WHOLE_ROW;
  return {
    title: [{ text: `Moving ${name}`, tone: 'held' }],
    ...gridOf(editor, rows, cursor, { width, isHeld: true }),
    notes: isRow
      ? []
      : [[{ text: 'Above the first row or below the last, it gets a row of its own.', tone: 'faint' }]],
    keys: [
      [isRow ? '↑↓' : '←→↑↓', 'move'],
      ['enter', 'put it here'],
      ['esc', 'put it back'],
    ],
  };
}

const isDrop = (name: string): boolean => ['enter', ' ', 'm'].includes(name);

/** However far it goes, it is one edit, so the rows that it passes through stay as they were written. */
export function moveSegmentScreen(
  editor: Editor,
  from: Place,
  name: string,
  onMoved: (to: Place) => void,
): Screen {
  const held = editor.outline.rows[from.row]?.entries.slice(from.index, from.index + 1) ?? [];
  const rest = editor.outline.rows.map((row, number) =>
    number === from.row ? { ...row, entries: row.entries.toSpliced(from.index, 1) } : row,
  );
  // One before the first row and one after the last are new rows.
  let { row, index } = from;
  const lengthOf = (number: number): number => rest[number]?.entries.length ?? 0;
  const destination = (): Destination => ({
    row: Math.max(0, row),
    index: Math.min(index, lengthOf(row)),
    isNewRow: !rest[row],
  });
  const edit = (): Edit => ({ type: 'move', from, to: destination() });

  function changeRow(step: 1 | -1): void {
    let next = row + step;
    while (rest[next]?.isSpread) next += step;
    row = Math.max(-1, Math.min(rest.length, next));
  }

  async function drop(): Promise<void> {
    const to = destination();
    if (!(await editor.commit(edit(), `move ${name}`))) return;
    const hasLostRow = editor.outline.rows.length < rest.length + Number(to.isNewRow);
    onMoved({ row: to.row - Number(hasLostRow && from.row < to.row), index: to.index });
    editor.close();
  }

  return {
    isModal: true,
    tentative: edit,
    view(width) {
      const to = destination();
      const entries = (rest[row]?.entries ?? []).toSpliced(to.index, 0, ...held);
      return viewOf(
        editor,
        name,
        rest.toSpliced(to.row, to.isNewRow ? 0 : 1, { entries, isSpread: false }),
        to,
        width,
      );
    },
    press({ name: key }) {
      if (isDrop(key)) return drop();
      if (key === 'up' || key === 'down') changeRow(key === 'up' ? -1 : 1);
      else if (key === 'left') index = Math.max(0, destination().index - 1);
      else if (key === 'right') index = Math.min(lengthOf(row), destination().index + 1);
      else if (key === 'home' || key === 'end') index = key === 'home' ? 0 : lengthOf(row);
      else return false;
      return true;
    },
  };
}

export function moveRowScreen(editor: Editor, from: number, onMoved: (to: Place) => void): Screen {
  const { rows } = editor.outline;
  const cursor = { row: from, index: WHOLE_ROW };
  const name = `row ${from + 1}`;
  const edit = (): Edit => ({ type: 'move-row', from, to: cursor.row });
  return {
    isModal: true,
    tentative: edit,
    view: (width) =>
      viewOf(
        editor,
        name,
        rows.toSpliced(from, 1).toSpliced(cursor.row, 0, ...rows.slice(from, from + 1)),
        cursor,
        width,
      ),
    async press({ name: key }) {
      if (key === 'up') cursor.row = Math.max(0, cursor.row - 1);
      else if (key === 'down') cursor.row = Math.min(rows.length - 1, cursor.row + 1);
      else if (!isDrop(key)) return false;
      else if (await editor.commit(edit(), `move ${name}`)) {
        onMoved(cursor);
        editor.close();
      }
      return true;
    },
  };
}
