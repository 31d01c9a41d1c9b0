/** The fields of a segment and of the config, as their own schemas describe them. */
import {
  commonOptionSchemas,
  type Offer,
  optionSchemas,
  type Place,
  settingSchemas,
} from '@statusline-kit/config/edit';
import { isFields } from '@statusline-kit/core';
import { themes } from '@statusline-kit/core/terminal';
import type { Editor } from './editor';
import { type Access, type Field, fieldsOf } from './fields';
import { isValue } from './shape';

function leavesOf(data: unknown, prefix = ''): [string, string][] {
  if (!isFields(data)) return prefix ? [[prefix.slice(0, -1), `Now ${JSON.stringify(data)}`]] : [];
  return Object.entries(data).flatMap(([key, value]) => leavesOf(value, `${prefix}${key}.`));
}

/** The fields that a segment declares, or else those that its sample data has. */
function placeholdersOf({ line }: Editor, { definition }: Offer): Map<string, string> {
  const declared = Object.entries(definition.fields ?? {}).map(([name, field]): [string, string] => [
    name,
    typeof field === 'string' ? field : field.description,
  ]);
  const data = line.frame?.segments.find(({ name }) => name === definition.name)?.data;
  const fields = definition.fields ? declared : leavesOf(data);
  return new Map([['text', 'All that the segment would show'], ...fields]);
}

export function optionFields(editor: Editor, place: Place, offer: Offer): Field[] {
  const { definition, factory } = offer;
  const access: Access = {
    read: () => editor.outline.rows[place.row]?.entries[place.index]?.options,
    editPart: (path, value) => ({ type: 'option', place, path, value }),
  };
  const own = optionSchemas(definition) ?? {};
  const common = commonOptionSchemas();
  const { defaults, priority, ttlMs } = definition;
  const group = { access, prefix: '', section: '' };
  const ownFields = fieldsOf(
    { ...group, schemas: own, defaults, drawsWhileTyping: factory.kind === 'built-in' },
    Object.keys(common),
  );
  const section = 'when and how long it shows';
  const commonFields = fieldsOf(
    { ...group, schemas: common, section, defaults: { priority, ttlMs }, drawsWhileTyping: true },
    ownFields.map(({ name }) => name.split('.')[0] ?? ''),
  );
  // Wording and colours are what most people come for.
  const byUse = commonFields.toSorted(
    (a, b) => Number(a.section === section) - Number(b.section === section),
  );
  return [...ownFields, ...byUse].map((field) =>
    field.name === 'display.format' ? { ...field, placeholders: placeholdersOf(editor, offer) } : field,
  );
}

export function settingFields(editor: Editor): Field[] {
  const access: Access = {
    read: () => editor.outline.settings,
    editPart: (path, value) => ({ type: 'setting', path, value }),
  };
  const schemas = settingSchemas(editor.draft.isHome);
  const fields = fieldsOf({ access, schemas, prefix: '', section: '', drawsWhileTyping: true }, ['preset']);
  return fields.map((field) => {
    if (field.name !== 'theme') return field;
    // A theme of one's own starts as a copy of the one in use.
    const [, seed = themes.default] = Object.entries(themes).find(([name]) => name === field.read()) ?? [];
    return isValue(seed) ? { ...field, seed } : field;
  });
}
