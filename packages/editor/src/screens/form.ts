import type { Value } from '@statusline-kit/config/manage';
import { type Fields, isFields } from '@statusline-kit/core';
import { Locked } from '../config/outline';
import type { Editor } from '../editor';
import { accessTo, describe, type Field, fieldsOf, seeded } from '../fields';
import { isValue, itemsOf, propertiesOf, seedOf, shapeOf } from '../shape';
import { swatchOf } from '../swatch';
import { fitted, type Line, pointer, type Screen, stepped } from '../view';
import { type Pick, pickScreen } from './pick';
import { typeScreen } from './type';

const MAX_LABEL_WIDTH = 24;
const LOCKED = 'Locked: code sets this, so only the file can change it.';

function objectScreen(editor: Editor, field: Field, schema: Fields): Screen {
  const seed = [field.seed, field.fallback].find((each) => isFields(each)) ?? seedOf(schema);
  const { drawsWhileTyping, name } = field;
  const group = {
    access: seeded(field, seed),
    schemas: propertiesOf(schema),
    prefix: `${name}.`,
    section: '',
    drawsWhileTyping,
  };
  return formScreen(editor, name, () => fieldsOf(group));
}

function listScreen(editor: Editor, field: Field, schema: Fields): Screen {
  const access = seeded(field, Array.isArray(field.fallback) ? field.fallback : seedOf(schema));
  const itemAt = (index: number): Field => ({
    ...accessTo(access, index),
    label: String(index + 1),
    name: `${field.name}[${index}]`,
    section: '',
    schema: { description: field.schema.description, ...itemsOf(schema) },
    drawsWhileTyping: field.drawsWhileTyping,
  });
  return formScreen(editor, field.name, () => {
    const items = access.read();
    const length = Array.isArray(items) ? items.length : 0;
    return [
      ...Array.from({ length }, (_, index) => itemAt(index)),
      { ...itemAt(length), label: '+ add one' },
    ];
  });
}

/** Opens the screen that suits what the field takes. */
export function openField(editor: Editor, field: Field): void {
  if (field.read() instanceof Locked) {
    editor.tell(LOCKED);
    return;
  }
  const { choices, examples, takesText, takesNumber, takesJson, object, list } = shapeOf(field.schema);
  const further: Pick[] = [];
  if (object) further.push({ label: 'your own…', open: () => objectScreen(editor, field, object) });
  if (list) further.push({ label: 'a list…', open: () => listScreen(editor, field, list) });
  const takesTyped = takesText || takesNumber || takesJson;
  const hasOneWay = choices.length + examples.length === 0 && further.length + Number(takesTyped) === 1;
  editor.open(
    hasOneWay ? (further[0]?.open?.() ?? typeScreen(editor, field)) : pickScreen(editor, field, further),
  );
}

/** The choice before or after the present one. The default is reached by leaving the field unset. */
function neighbourOf(field: Field, step: 1 | -1): Value | undefined {
  const { fallback } = field;
  const { choices } = shapeOf(field.schema);
  const round: (Value | undefined)[] =
    fallback !== undefined && choices.includes(fallback) ? choices : [undefined, ...choices];
  const present = field.read() ?? fallback;
  const next = round.at((round.indexOf(isValue(present) ? present : undefined) + step) % round.length);
  return next === fallback ? undefined : next;
}

function shownValue(field: Field): Line {
  const value = field.read();
  if (value instanceof Locked) return [{ text: `locked: ${value.code}`, tone: 'warning' }];
  if (value !== undefined) return [{ text: describe(value), tone: 'good' }, ...swatchOf(field, value)];
  return field.fallback === undefined || field.fallback === ''
    ? []
    : [{ text: describe(field.fallback), tone: 'faint' }];
}

/** Fields with their values. They are asked for anew after each edit. */
export function formScreen(editor: Editor, title: string, fieldsNow: () => Field[]): Screen {
  let cached = { text: editor.text, fields: fieldsNow() };
  let position = 0;
  function fields(): Field[] {
    if (cached.text !== editor.text) cached = { text: editor.text, fields: fieldsNow() };
    position = Math.min(position, cached.fields.length - 1);
    return cached.fields;
  }

  return {
    view() {
      const all = fields();
      const labelWidth = Math.min(MAX_LABEL_WIDTH, Math.max(...all.map(({ label }) => label.length))) + 2;
      const body: Line[] = [];
      let focus = 0;
      for (const [index, field] of all.entries()) {
        if (field.section !== (all[index - 1]?.section ?? ''))
          body.push([{ text: field.section, tone: 'faint' }]);
        const isSelected = index === position;
        if (isSelected) focus = body.length;
        body.push([
          pointer(isSelected),
          { text: fitted(field.label, labelWidth), tone: isSelected ? 'selected' : undefined },
          ...shownValue(field),
        ]);
      }
      const field = all[position];
      const note = field?.read() instanceof Locked ? LOCKED : String(field?.schema.description ?? '');
      return {
        title: [{ text: title, tone: 'strong' }],
        body,
        focus,
        notes: [[{ text: note }]],
        keys: [
          ['↑↓', 'select'],
          ['enter', 'change'],
          ['←→', 'next choice'],
          ['d', 'unset'],
          ['u', 'undo'],
          ['s', 'save'],
          ['esc', 'back'],
        ],
      };
    },
    async press(key) {
      const next = stepped(key, position, fields().length);
      const field = fields()[position];
      if (!field) return false;
      const { choices } = shapeOf(field.schema);
      const isSwitch = field.schema.type === 'boolean';
      const cycle = (step: 1 | -1): Promise<boolean> =>
        editor.commit(field.edit(neighbourOf(field, step)), `set ${field.name}`);
      if (next !== null) position = next;
      else if (['d', 'backspace', 'delete'].includes(key.name))
        await editor.commit(field.edit(undefined), `unset ${field.name}`);
      else if (key.name === 'enter' && !isSwitch) openField(editor, field);
      else if (!['enter', ' ', 'left', 'right'].includes(key.name)) return false;
      else if (choices.length > 0) await cycle(key.name === 'left' ? -1 : 1);
      return true;
    },
  };
}
