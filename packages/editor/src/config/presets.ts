/** Rows that a config takes from a preset are written out before one of them is changed. */

import { type Preset, presets } from '@statusline-kit/config/kit';
import { looseName } from '@statusline-kit/config/manage';
import { ROWS_ARE_CODE, rowsOf } from './entries';
import { addEntry, removeRow, withText } from './rows';
import { splice, textOf } from './syntax/text';
import { memberNamed, plainValue, Refusal, type Source } from './syntax/tree';
import { setIn } from './syntax/values';

function presetNamed(name: unknown): Preset {
  const found = Object.entries(presets).find(([each]) => each === looseName(String(name)));
  if (!found) throw new Refusal(`There is no preset "${name}". Correct it in the file.`);
  return found[1];
}

function addRows(given: Source, first: number, { lines }: Preset): Source {
  let source = given;
  for (const [offset, segments] of lines.entries()) {
    for (const [index, { definition, given: options }] of segments.entries()) {
      const to = { row: first + offset, index, isNewRow: index === 0 };
      source = addEntry(
        source,
        { kind: 'built-in', name: definition.name },
        to,
        JSON.parse(JSON.stringify(options)),
      );
    }
  }
  return source;
}

/** What a config without `lines` draws of its own. */
function impliedPreset({ root }: Source): Preset {
  const spread = root.members.findLast(({ isSpread }) => isSpread)?.value;
  if (spread && spread.kind !== 'preset') throw new Refusal(ROWS_ARE_CODE);
  const named = memberNamed(root, 'preset');
  if (spread || named) return presetNamed(spread?.name ?? (named && plainValue(named.value)));
  return memberNamed(root, 'extends') ? { lines: [] } : presets.standard;
}

export function writeOutPresets(source: Source): Source {
  const lines = memberNamed(source.root, 'lines')?.value;
  if (!lines || plainValue(lines) === null) {
    return addRows(withText(source, setIn(source, source.root, ['lines'], [])), 0, impliedPreset(source));
  }
  if (lines.kind === 'preset' && lines.isLines) {
    return addRows(
      withText(source, splice(source.text, { ...lines, put: '[]' })),
      0,
      presetNamed(lines.name),
    );
  }
  for (const [row, { member }] of rowsOf(source).entries()) {
    if (!member.isSpread || member.value.kind !== 'preset' || !member.value.isLines) continue;
    return writeOutPresets(removeRow(addRows(source, row + 1, presetNamed(member.value.name)), row));
  }
  return source;
}

/** The text with another preset's name, where the config takes all its rows from one. Otherwise `null`. */
export function withPresetRenamed(source: Source, name: string): string | null {
  const { root, text, format } = source;
  const lines = memberNamed(root, 'lines')?.value;
  if (format !== 'code') return lines ? null : setIn(source, root, ['preset'], name);
  const named = lines ?? root.members.findLast(({ isSpread }) => isSpread)?.value;
  if (named?.kind !== 'preset' || !textOf(text, named).includes(named.name)) return null;
  return splice(text, { ...named, put: textOf(text, named).replace(named.name, name) });
}

/** Puts a preset's rows in the place of all that are written. */
export function withRowsOf(given: Source, name: string): Source {
  const count = rowsOf(given).length;
  let source = addRows(given, count, presetNamed(name));
  for (let row = 0; row < count; row++) source = removeRow(source, 0);
  return source;
}
