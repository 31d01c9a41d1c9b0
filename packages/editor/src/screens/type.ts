import type { Value } from '@statusline-kit/config/manage';
import { Locked } from '../config/outline';
import type { Editor } from '../editor';
import type { Field, Placeholder } from '../fields';
import { TextBox } from '../keys';
import { parseTyped, shapeOf } from '../shape';
import { swatchOf } from '../swatch';
import { fitted, type Line, pointer, type Screen, stepped } from '../view';

const SAMPLE_WIDTH = 12;
const UNITS: Line = [
  { text: 'A unit goes after a colon: {used:tokens}, and :usd, :percent or :duration.', tone: 'faint' },
];

/** Text or a number. Under a template, it lists the names that can go into it. */
export function typeScreen(editor: Editor, field: Field): Screen {
  const shape = shapeOf(field.schema);
  const written = field.read();
  const start = written === undefined ? (field.fallback ?? '') : written;
  const isPlain = start === '' || start instanceof Locked || (typeof start === 'string' && !shape.takesJson);
  const box = new TextBox(isPlain ? String(start).replace(/[\r\n]+/g, ' ') : JSON.stringify(start));
  const opening = box.text;
  let position = 0;

  /** The part of a name that stands open before the cursor. */
  const begun = (): string | undefined => /(?<!\{)\{([\w.]*)$/.exec(box.beforeCursor)?.[1];
  const offered = (): Placeholder[] =>
    (field.placeholders ?? []).filter(({ name }) => name.startsWith(begun() ?? ''));

  /** `null` when what is typed is of the wrong kind. Nothing typed stands for the default. */
  function typed(): { value: Value | undefined } | null {
    if (box.text === '') return { value: shape.takesText && field.fallback ? '' : undefined };
    const value = parseTyped(box.text, shape);
    return value === undefined ? null : { value };
  }

  async function accept(): Promise<void> {
    const result = typed();
    if (!result) return editor.tell(`${field.label} takes a number.`);
    if (box.text === opening || (await editor.commit(field.edit(result.value), `set ${field.name}`)))
      editor.close();
  }

  return {
    isModal: true,
    tentative() {
      const result = field.drawsWhileTyping && begun() === undefined ? typed() : null;
      return result && field.edit(result.value);
    },
    view(width) {
      const names = offered();
      const nameWidth = Math.max(0, ...names.map(({ name }) => name.length)) + 4;
      const body = names.map(
        ({ name, meaning, sample }, index): Line => [
          pointer(index === position),
          { text: fitted(`{${name}}`, nameWidth), tone: index === position ? 'selected' : undefined },
          { text: `${fitted(sample, SAMPLE_WIDTH)}  `, tone: 'good' },
          { text: meaning, tone: 'faint' },
        ],
      );
      const inserting: [string, string][] = field.placeholders
        ? [
            ['↑↓', 'select a name'],
            ['tab', 'insert it'],
          ]
        : [];
      return {
        title: [
          { text: `${field.name}: `, tone: 'strong' },
          ...box.view(width - field.name.length),
          ...swatchOf(field, typed()?.value),
        ],
        body,
        focus: position,
        notes: [[{ text: String(field.schema.description ?? '') }], ...(field.placeholders ? [UNITS] : [])],
        keys: [...inserting, ['enter', 'set'], ['ctrl+u', 'clear'], ['esc', 'back']],
      };
    },
    press(key) {
      const name = offered()[position]?.name;
      const next = stepped(key, position, offered().length);
      if (key.name === 'enter') return accept();
      if (next !== null) position = next;
      else if (key.name === 'tab' && name !== undefined) {
        const part = begun();
        box.type(part === undefined ? `{${name}}` : `${name.slice(part.length)}}`);
        position = 0;
      } else if (box.press(key)) position = 0;
      else return false;
      return true;
    },
  };
}
