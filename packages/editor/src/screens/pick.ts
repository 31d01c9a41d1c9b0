import type { Value } from '@statusline-kit/config/manage';
import type { Editor } from '../editor';
import { describe, type Field } from '../fields';
import { TextBox } from '../keys';
import { search } from '../search';
import { parseTyped, shapeOf } from '../shape';
import { swatchOf } from '../swatch';
import { fitted, type Line, pointer, type Screen, stepped } from '../view';
import { offerShapes } from './shapes';

/** A value, or a screen on which to put one together. */
export interface Pick {
  label: string;
  value?: Value;
  open?(): Screen;
}

/** A list of values, each drawn in the status line while it is selected. Typing filters it, or gives another value. */
export function pickScreen(editor: Editor, field: Field, further: readonly Pick[]): Screen {
  const shape = shapeOf(field.schema);
  const takesTyped = shape.takesText || shape.takesNumber;
  const current = field.read();
  const values = [...shape.choices, ...shape.examples];
  if ((typeof current === 'string' || typeof current === 'number') && !values.includes(current))
    values.unshift(current);
  const unset =
    field.fallback === undefined || field.fallback === ''
      ? 'not set'
      : `not set (${describe(field.fallback)})`;
  const all: Pick[] = [
    { label: unset },
    ...values.map((value) => ({ label: describe(value), value })),
    ...further,
  ];
  const query = new TextBox();
  let picks = all;
  const isCurrent = (pick: Pick): boolean =>
    pick.open ? typeof current === 'object' && current !== null : pick.value === current;
  let position = Math.max(0, all.findIndex(isCurrent));

  function filter(): void {
    const { text } = query;
    const value = text ? parseTyped(text, shape) : undefined;
    const own = value === undefined || values.includes(value) ? [] : [{ label: describe(value), value }];
    const matches = text.trim() ? search(all, text, ({ label }) => ({ name: label })) : [];
    // Among a fixed set of names, typing is mostly a search. Among examples, it is a value.
    if (text === '') picks = all;
    else picks = shape.examples.length > 0 && own.length > 0 ? [...own, ...matches] : [...matches, ...own];
    position = 0;
  }

  async function accept(pick: Pick): Promise<void> {
    if (!pick.open && !(await editor.commit(field.edit(pick.value), `set ${field.name}`))) return;
    editor.close();
    if (pick.open) editor.open(pick.open());
    else if (field.name === 'style') offerShapes(editor, pick.value);
  }

  return {
    isModal: true,
    tentative() {
      const pick = picks[position];
      return pick && !pick.open && (field.drawsWhileTyping || all.includes(pick))
        ? field.edit(pick.value)
        : null;
    },
    view(width) {
      const labelWidth = Math.min(width - 30, Math.max(...picks.map(({ label }) => label.length)) + 1);
      const lineOf = (pick: Pick, index: number): Line => [
        pointer(index === position),
        { text: fitted(pick.label, labelWidth), tone: index === position ? 'selected' : undefined },
        ...swatchOf(field, pick.value),
        { text: isCurrent(pick) ? '  ✓' : '', tone: 'good' },
      ];
      return {
        title: [{ text: `${field.name}: `, tone: 'strong' }, ...query.view(width - field.name.length)],
        body: picks.length > 0 ? picks.map(lineOf) : [[{ text: '  Nothing matches.', tone: 'faint' }]],
        focus: position,
        notes: [[{ text: String(field.schema.description ?? '') }]],
        keys: [
          ['↑↓', 'try'],
          ['type', takesTyped ? 'to search, or your own value' : 'to search'],
          ['enter', 'set'],
          ['esc', 'back'],
        ],
      };
    },
    press(key) {
      const pick = picks[position];
      const next = stepped(key, position, picks.length);
      if (key.name === 'enter') return pick && accept(pick);
      if (next !== null) position = next;
      else if (query.press(key)) filter();
      else return false;
      return true;
    },
  };
}
