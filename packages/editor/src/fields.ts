/** The values that a form shows, and the edits that change them. */

import type { Value } from '@statusline-kit/config/manage';
import { type Fields, isFields } from '@statusline-kit/core';
import type { Edit } from './config/apply';
import { Locked, type Written } from './config/outline';
import type { Path } from './config/syntax/values';
import { isOnlyObject, isValue, propertiesOf, shapeOf } from './shape';

export interface Placeholder {
  name: string;
  meaning: string;
  sample: string;
}

export interface Field {
  label: string;
  /** In full, for titles and for the list of changes. */
  name: string;
  /** The heading that it stands under. */
  section: string;
  schema: Fields;
  /** What holds while it is not set, if that is known. */
  fallback?: Value;
  /** Where to begin when it is given keys of its own. */
  seed?: Value;
  /** Whether half-typed text may be drawn. Half a command must never run. */
  drawsWhileTyping: boolean;
  /** The names that a template here may hold. */
  placeholders?: readonly Placeholder[];
  read(): Written | undefined;
  edit(value: Value | undefined): Edit;
  /** The edit that sets something inside it. */
  editPart(path: Path, value: Value | undefined): Edit;
}

export type Access = Pick<Field, 'read' | 'editPart'>;

/** The way to one key or item of what `parent` leads to. */
export function accessTo(parent: Access, step: string | number): Access & Pick<Field, 'edit'> {
  return {
    read() {
      const whole = parent.read();
      if (whole instanceof Locked) return whole;
      return typeof whole === 'object' && whole && Object.hasOwn(whole, step)
        ? Reflect.get(whole, step)
        : undefined;
    },
    edit: (value) => parent.editPart([step], value),
    editPart: (path, value) => parent.editPart([step, ...path], value),
  };
}

function withPart(
  whole: Value | undefined,
  [step, ...rest]: Path,
  value: Value | undefined,
): Value | undefined {
  if (step === undefined) return value;
  if (typeof step === 'number') {
    const items: Value[] = Array.isArray(whole) ? whole : [];
    const item = withPart(items[step], rest, value);
    return item === undefined ? items.toSpliced(step, 1) : items.toSpliced(step, 1, item);
  }
  const entries = new Map(
    Object.entries(isFields(whole) ? whole : {}).filter((entry): entry is [string, Value] =>
      isValue(entry[1]),
    ),
  );
  const part = withPart(entries.get(step), rest, value);
  if (part === undefined) entries.delete(step);
  else entries.set(step, part);
  return Object.fromEntries(entries);
}

/** A field that seems to hold `seed` while it holds nothing of that kind. The first edit then writes all of it. */
export function seeded(field: Field, seed: Value): Access {
  const isSet = (): boolean => {
    const value = field.read();
    return Array.isArray(seed) ? Array.isArray(value) : isFields(value);
  };
  return {
    read: () => (isSet() ? field.read() : seed),
    editPart: (path, value) =>
      isSet() ? field.editPart(path, value) : field.edit(withPart(seed, path, value)),
  };
}

export interface Group {
  access: Access;
  schemas: Record<string, Fields>;
  /** What the names of its fields begin with. */
  prefix: string;
  section: string;
  defaults?: unknown;
  drawsWhileTyping: boolean;
}

/**
 * A field for each key. Objects without a default are laid out after them, each under a heading. Keys that are set
 * but unknown get a field too, so that they can be removed.
 */
export function fieldsOf(group: Group, otherKeys: readonly string[] = []): Field[] {
  const { access, prefix, section, defaults } = group;
  const written = access.read();
  const given = isFields(written) && !(written instanceof Locked) ? Object.keys(written) : [];
  const unknown = given.filter((key) => !Object.hasOwn(group.schemas, key) && !otherKeys.includes(key));
  const own: Field[] = [];
  const nested: Field[] = [];
  for (const label of [...Object.keys(group.schemas), ...unknown]) {
    const schema = group.schemas[label] ?? {};
    const shape = shapeOf(schema);
    const name = prefix + label;
    const usual = isFields(defaults) ? defaults[label] : schema.default;
    const fallback = isValue(usual) ? usual : undefined;
    const part = accessTo(access, label);
    if (shape.object && isOnlyObject(shape) && fallback === undefined) {
      nested.push(
        ...fieldsOf({
          ...group,
          access: part,
          schemas: propertiesOf(shape.object),
          prefix: `${name}.`,
          section: name,
          defaults: undefined,
        }),
      );
    } else {
      own.push({
        ...part,
        label,
        name,
        section,
        schema,
        fallback,
        drawsWhileTyping: group.drawsWhileTyping && label !== 'command',
      });
    }
  }
  return [...own, ...nested];
}

/** A value in a few words. Quotes show where text begins and ends, if that is not plain. */
export function describe(value: Written): string {
  if (value instanceof Locked) return value.code;
  if (typeof value === 'string') return /^\S(.*\S)?$/.test(value) ? value : JSON.stringify(value);
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (value === null || typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return `[${value.map(describe).join(', ')}]`;
  const entries = Object.entries(value).map(([key, item]) => `${key}: ${describe(item)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}
