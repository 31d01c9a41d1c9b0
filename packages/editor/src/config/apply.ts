import type { Value } from '@statusline-kit/config/manage';
import { entriesOf, listOf, rowsOf, segmentAt } from './entries';
import { dropIdleImports } from './imports';
import { setOption, setSetting } from './options';
import { withPresetRenamed, withRowsOf, writeOutPresets } from './presets';
import {
  addEntry,
  copyEntry,
  type Destination,
  moveEntry,
  moveRow,
  type Place,
  removeEntry,
  removeRow,
  rowAt,
  withText,
} from './rows';
import { stack } from './syntax/brackets';
import { readScope } from './syntax/scope';
import { parseSource } from './syntax/source';
import { lineEnd, lineStart, textOf } from './syntax/text';
import { type Collection, type Format, type Origin, Refusal, type Source } from './syntax/tree';
import type { Path } from './syntax/values';

const LINE_WIDTH = 110;

/** A `value` of `undefined` removes the key, so that its default holds. */
export type Edit =
  | { type: 'add'; factory: Origin; to: Destination }
  | { type: 'copy'; place: Place }
  | { type: 'remove'; place: Place }
  | { type: 'move'; from: Place; to: Destination }
  | { type: 'remove-row'; row: number }
  | { type: 'move-row'; from: number; to: number }
  | { type: 'preset'; name: string }
  | { type: 'option'; place: Place; path: Path; value: Value | undefined }
  | { type: 'setting'; path: Path; value: Value | undefined };

/** Code that is written in a row is kept nowhere else. */
function refuseToLoseCode(source: Source, row: number, index?: number): void {
  const entries = entriesOf(rowAt(source, row)).filter((_, each) => index === undefined || each === index);
  const isOnlyAName = (written: string): boolean => /^(\.\.\.)?[\w$.]+$|^\*/.test(written);
  if (
    entries.some(
      (seat) =>
        !segmentAt(source, seat) &&
        seat.member.value.kind !== 'scalar' &&
        !isOnlyAName(textOf(source.text, seat.member)),
    )
  ) {
    throw new Refusal('That would delete code of yours. Remove it in the file.');
  }
}

function change(source: Source, edit: Exclude<Edit, { type: 'setting' }>): Source {
  switch (edit.type) {
    case 'add':
      return addEntry(source, edit.factory, edit.to);
    case 'copy':
      return copyEntry(source, edit.place);
    case 'remove':
      refuseToLoseCode(source, edit.place.row, edit.place.index);
      return removeEntry(source, edit.place);
    case 'move':
      return moveEntry(source, edit.from, edit.to);
    case 'remove-row':
      refuseToLoseCode(source, edit.row);
      return removeRow(source, edit.row);
    case 'move-row':
      return moveRow(source, edit.from, edit.to);
    case 'preset':
      for (const row of rowsOf(source).keys()) refuseToLoseCode(source, row);
      return withRowsOf(source, edit.name);
    case 'option':
      return setOption(source, edit.place, edit.path, edit.value);
  }
}

/** The rows and the list of imports that stand on one line which is too long. */
function overlong(source: Source): Collection[] {
  const { text, format } = source;
  const imports = format === 'code' ? readScope(text).kitImports : null;
  return [...rowsOf(source).map(listOf), imports]
    .filter((list) => list !== null)
    .filter(
      ({ start, end, isBlock }) =>
        !isBlock && end <= lineEnd(text, start) && lineEnd(text, start) - lineStart(text, start) > LINE_WIDTH,
    );
}

/** Breaks up the lines that an edit has made too long, in a file whose author keeps them short. */
function wrap(before: Source, after: Source): string {
  if (before.text.split('\n').some((line) => line.length > LINE_WIDTH)) return after.text;
  let source = after;
  for (let [list] = overlong(source); list; [list] = overlong(source)) {
    const text = stack(source, list);
    if (text === source.text) break;
    source = withText(source, text);
  }
  return source.text;
}

/** The text with one edit made, and all else as it was. Throws a {@link Refusal} when that cannot be done. */
export function applyEdit(text: string, format: Format, edit: Edit): string {
  const before = parseSource(text, format);
  if (edit.type === 'setting') return setSetting(before, edit.path, edit.value).text;
  const renamed = edit.type === 'preset' && withPresetRenamed(before, edit.name);
  if (renamed) return renamed;
  const written = writeOutPresets(before);
  const after = change(written, edit);
  if (after.text === written.text) return text;
  if (format !== 'code') return wrap(before, after);
  return wrap(
    before,
    withText(after, dropIdleImports(before, withText(after, dropIdleImports(written, after)))),
  );
}
