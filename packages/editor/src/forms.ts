/** The fields of a segment and of the config, as their own schemas describe them. */

import { optionSchemas } from '@statusline-kit/config/manage';
import { isFields } from '@statusline-kit/core';
import { themes } from '@statusline-kit/core/internal';
import type { Offer } from './config/catalog';
import type { Place } from './config/rows';
import { commonOptionSchemas, settingSchemas } from './config/schemas';
import type { Editor } from './editor';
import { type Access, type Field, fieldsOf, type Placeholder } from './fields';
import { isValue } from './shape';

function leavesOf(data: unknown, prefix = ''): [name: string, value: unknown][] {
  if (!isFields(data)) return prefix ? [[prefix.slice(0, -1), data]] : [];
  return Object.entries(data).flatMap(([key, value]) => leavesOf(value, `${prefix}${key}.`));
}

/** The fields that a segment declares, or else those that its sample data has. */
function placeholdersOf({ line }: Editor, { definition }: Offer): Placeholder[] {
  const values = new Map(leavesOf(line.frame?.segments.find(({ name }) => name === definition.name)?.data));
  const fields = {
    text: 'All that the segment would show',
    ...(definition.value && { value: 'Its main value' }),
    ...(definition.fields ?? Object.fromEntries([...values.keys()].map((name) => [name, '']))),
  };
  return Object.entries<string | { description: string }>(fields).map(([name, field]) => {
    const value = values.get(name);
    const sample = typeof value === 'number' ? Number(value.toFixed(2)) : value;
    return {
      name,
      meaning: typeof field === 'string' ? field : field.description,
      sample: sample === null || sample === undefined || typeof sample === 'object' ? '' : String(sample),
    };
  });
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
  // The look comes first, and what the schema lists ahead of it comes after it.
  const start = fields.findIndex(({ name }) => name === 'theme');
  const end = fields.findLastIndex(({ section }) => section === '') + 1;
  return [...fields.slice(start, end), ...fields.slice(0, start), ...fields.slice(end)].map((field) => {
    if (field.name !== 'theme') return field;
    // A theme of one's own starts as a copy of the one in use.
    const [, seed = themes.default] = Object.entries(themes).find(([name]) => name === field.read()) ?? [];
    return isValue(seed) ? { ...field, seed } : field;
  });
}
