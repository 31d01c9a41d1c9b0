import { describeFailure, stripEscapes } from '@statusline-kit/core/internal';
import type { Edit } from '../config/apply';
import type { Offer } from '../config/catalog';
import type { Entry } from '../config/outline';
import type { Destination, Place } from '../config/rows';
import type { Editor } from '../editor';
import { describe, type Field } from '../fields';
import { optionFields, settingFields } from '../forms';
import type { Line, Screen, View } from '../view';
import { addScreen } from './add';
import { formScreen, openField } from './form';
import { gridOf, isLocked, nameOf, WHOLE_ROW } from './grid';
import { moveRowScreen, moveSegmentScreen } from './move';
import { presetsScreen } from './presets';

/** The keys that lead straight to one option of the segment, or to one setting. */
const OPTION_KEYS = new Map(
  Object.entries({
    f: 'display.format',
    l: 'display.label',
    c: 'display.style.color',
    b: 'display.style.background',
  }),
);
const SETTING_KEYS = new Map(Object.entries({ t: 'theme', y: 'style' }));

const KEYS: View['keys'] = [
  ['enter', 'options'],
  ['a', 'add'],
  ['m', 'move'],
  ['d', 'remove'],
  ['c', 'colour'],
  ['f', 'format'],
  ['p', 'presets'],
  ['t', 'theme'],
  ['y', 'style'],
  ['g', 'settings'],
  ['tab', 'moment'],
  ['-/+', 'width'],
  ['u', 'undo'],
  ['s', 'save'],
  ['q', 'quit'],
  ['?', 'all keys'],
];

const LOCKED = 'Locked: this is code. It can be moved here, and changed in the file.';

function notesOn(editor: Editor, entry: Entry): Line[] {
  if (isLocked(editor, entry))
    return [[{ text: LOCKED, tone: 'warning' }], [{ text: entry.code, tone: 'faint' }]];
  const { name = '', description = name } = editor.offerOf(entry)?.definition ?? {};
  const reports = editor.line.frame?.segments.filter((report) => report.name === name) ?? [];
  const failed = reports.find(({ status }) => status === 'error');
  const isHidden = reports.length > 0 && reports.every(({ status }) => status === 'empty');
  const options = Object.entries(entry.options).map(([key, value]) => `${key}: ${describe(value)}`);
  const drawn = stripEscapes(editor.line.frame?.lines.join('\n') ?? '');
  const isLeftOut =
    reports.length > 0 && reports.every(({ text }) => !drawn.includes(text.split('\n')[0]?.trim() ?? ''));
  const absence = isHidden
    ? 'Nothing to show at this moment'
    : isLeftOut && 'No room at this width: raise its priority';
  const details = [absence, ...options].filter(Boolean).join(', ');
  return [
    [{ text: description }],
    [
      failed
        ? { text: describeFailure(failed.error).message, tone: 'warning' }
        : { text: details, tone: 'faint' },
    ],
  ];
}

/** The first screen: the rows and their segments. One row past the last offers a new one. */
export function rowsScreen(editor: Editor): Screen {
  let wanted: Place = { row: 0, index: 0 };
  const select = (place: Place): void => {
    wanted = place;
  };
  const lengthOf = (row: number): number => editor.outline.rows[row]?.entries.length ?? 0;
  function cursor(): Place {
    const { rows } = editor.outline;
    const row = Math.min(wanted.row, rows.length);
    return { row, index: rows[row]?.isSpread ? WHOLE_ROW : Math.min(wanted.index, lengthOf(row) - 1) };
  }
  const entryAt = ({ row, index }: Place): Entry | undefined => editor.outline.rows[row]?.entries[index];

  function add(to: Destination): void {
    const sampled = editor.line.drawSamples(editor.draft.catalog);
    const onAdded = async (offer: Offer): Promise<void> => {
      select(to);
      // Such as `text` and `command`, which show nothing until they are told what.
      const [first] = optionFields(editor, to, offer);
      if (first?.section !== '' || first.fallback !== '') return;
      await sampled;
      if (!editor.line.samples?.has(offer)) openField(editor, first);
    };
    editor.open(addScreen(editor, to, onAdded));
  }

  function withOptions(place: Place, entry: Entry, use: (fields: () => Field[]) => void): void {
    const offer = editor.offerOf(entry);
    if (offer) use(() => optionFields(editor, place, offer));
    else
      editor.tell(
        isLocked(editor, entry)
          ? LOCKED
          : `"${entry.factory?.name}" does not load, so its options are not known.`,
      );
  }

  function openNamed(fields: Field[], name: string): void {
    const field = fields.find((each) => each.name === name);
    if (field) openField(editor, field);
  }

  function navigate(key: string, { row, index }: Place): boolean {
    const rows = editor.outline.rows.length + 1;
    if (key === 'up' || key === 'down')
      select({ row: (row + (key === 'up' ? rows - 1 : 1)) % rows, index: wanted.index });
    else if (key === 'left') select({ row, index: Math.max(WHOLE_ROW, index - 1) });
    else if (key === 'right') select({ row, index: Math.max(0, Math.min(lengthOf(row) - 1, index + 1)) });
    else if (key === 'home' || key === 'end') select({ row, index: key === 'home' ? 0 : lengthOf(row) });
    else return false;
    return true;
  }

  async function pressOnSegment(key: string, place: Place, entry: Entry): Promise<unknown> {
    const name = nameOf(editor, entry);
    const option = OPTION_KEYS.get(key);
    if (option) return withOptions(place, entry, (fields) => openNamed(fields(), option));
    switch (key) {
      case 'enter':
        return withOptions(place, entry, (fields) =>
          editor.open(formScreen(editor, `Options of ${name}`, fields)),
        );
      case 'm':
        return editor.open(moveSegmentScreen(editor, place, name, select));
      case 'd':
        return isLocked(editor, entry) && entry.factory
          ? editor.tell(LOCKED)
          : remove({ type: 'remove', place }, name);
      case 'k':
        return (await editor.commit({ type: 'copy', place }, `copy ${name}`))
          ? select({ ...place, index: place.index + 1 })
          : undefined;
      default:
        return false;
    }
  }

  async function remove(edit: Edit, name: string): Promise<void> {
    if (await editor.commit(edit, `remove ${name}`)) editor.tell(`Removed ${name}. Press u to undo.`, 'good');
  }

  return {
    view(width) {
      const { rows, lock, settings } = editor.outline;
      const place = cursor();
      const title: Line = [
        { text: settings.extends ? 'Rows, below those of your home config' : 'Rows', tone: 'strong' },
      ];
      if (lock)
        return {
          title,
          body: [[{ text: `Locked. ${lock}`, tone: 'warning' }]],
          focus: 0,
          notes: [],
          keys: KEYS.slice(7),
        };
      const { body, focus } = gridOf(editor, rows, place, { width, isHeld: false });
      const row = rows[place.row];
      const entry = row?.isSpread ? row.entries[0] : entryAt(place);
      const hint = row
        ? 'The whole row: m moves it, d removes it, a adds to its start.'
        : 'Enter starts a new row.';
      return {
        title,
        body: [
          ...body,
          [row ? { text: ' + new row', tone: 'faint' } : { text: '[+ new row]', tone: 'selected' }],
        ],
        focus: row ? focus : body.length,
        notes: entry ? notesOn(editor, entry) : [[{ text: hint, tone: 'faint' }]],
        keys: KEYS,
      };
    },
    press({ name }) {
      const key = { ' ': 'm', delete: 'd', backspace: 'd' }[name] ?? name;
      const place = cursor();
      const { rows, lock } = editor.outline;
      const row = rows[place.row];
      const entry = entryAt(place);
      const setting = SETTING_KEYS.get(key);
      if (setting) return openNamed(settingFields(editor), setting);
      if (key === 'g') return editor.open(formScreen(editor, 'Settings', () => settingFields(editor)));
      if (key === 'escape') return editor.tell('Press q to quit.', 'faint');
      if (lock) return false;
      if (key === 'p') return editor.open(presetsScreen(editor));
      if (navigate(key, place)) return true;
      if (key === 'n' || ((!row || row.isSpread) && ['a', 'i', 'enter'].includes(key))) {
        return add({ row: Math.min(place.row + 1, rows.length), index: 0, isNewRow: true });
      }
      if (key === 'a' || (key === 'enter' && !entry)) return add({ ...place, index: place.index + 1 });
      if (key === 'i') return add({ ...place, index: Math.max(0, place.index) });
      if (entry) return pressOnSegment(key, place, entry);
      if (row && key === 'm') return editor.open(moveRowScreen(editor, place.row, select));
      return row && key === 'd'
        ? remove({ type: 'remove-row', row: place.row }, `row ${place.row + 1}`)
        : false;
    },
  };
}
