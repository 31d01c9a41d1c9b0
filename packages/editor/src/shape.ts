/** What a JSON Schema allows, in the terms of a form. */

import type { Value } from '@statusline-kit/config/manage';
import { type Fields, isFields } from '@statusline-kit/core';

export interface Shape {
  /** The values to pick from. */
  choices: Value[];
  /** Values to pick from, where others may be typed too. */
  examples: Value[];
  takesText: boolean;
  takesNumber: boolean;
  /** It says too little for a form, so the value is typed as JSON. */
  takesJson: boolean;
  /** The alternative that is an object with known keys. */
  object: Fields | null;
  list: Fields | null;
}

export function isValue(value: unknown): value is Value {
  if (Array.isArray(value)) return value.every(isValue);
  if (isFields(value))
    return Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(isValue);
  return value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
}

function valuesIn(list: unknown): Value[] {
  return Array.isArray(list) ? list.filter(isValue) : [];
}

function alternativesOf(schema: Fields): Fields[] {
  const { anyOf = schema.oneOf, type } = schema;
  if (Array.isArray(anyOf)) return anyOf.filter(isFields).flatMap(alternativesOf);
  return Array.isArray(type) ? type.map((each) => ({ ...schema, type: each })) : [schema];
}

function choicesOf(schema: Fields): Value[] {
  if ('const' in schema || 'enum' in schema) return valuesIn(schema.enum ?? [schema.const]);
  if (schema.type === 'null') return [null];
  return schema.type === 'boolean' ? [true, false] : [];
}

export function shapeOf(schema: Fields): Shape {
  const alternatives = alternativesOf(schema);
  const open = alternatives.filter((each) => choicesOf(each).length === 0);
  const ofType = (...types: unknown[]): Fields | null =>
    open.find(({ type }) => types.includes(type)) ?? null;
  const object = ofType('object');
  const hasKeys = object !== null && Object.keys(propertiesOf(object)).length > 0;
  return {
    choices: alternatives.flatMap(choicesOf),
    examples: [...new Set([schema, ...alternatives])].flatMap(({ examples }) => valuesIn(examples)),
    takesText: ofType('string') !== null,
    takesNumber: ofType('number', 'integer') !== null,
    takesJson: ofType(undefined) !== null || (object !== null && !hasKeys),
    object: hasKeys ? object : null,
    list: ofType('array'),
  };
}

export function propertiesOf({
  properties,
  propertyNames,
  additionalProperties,
}: Fields): Record<string, Fields> {
  const names = valuesIn(isFields(propertyNames) ? propertyNames.enum : []);
  const entries = [
    ...names.map((name) => [name, additionalProperties]),
    ...Object.entries(isFields(properties) ? properties : {}),
  ];
  return Object.fromEntries(entries.map(([name, schema]) => [name, isFields(schema) ? schema : {}]));
}

export function itemsOf({ items }: Fields): Fields {
  return isFields(items) ? items : {};
}

/** Only an object, which a form can lay out in place. */
export function isOnlyObject({ object, list, choices, takesText, takesNumber }: Shape): boolean {
  return object !== null && !list && choices.length === 0 && !takesText && !takesNumber;
}

/** The least value that a schema is likely to accept. */
export function seedOf(schema: Fields): Value {
  const { choices, examples, object, list, takesNumber } = shapeOf(schema);
  const [first] = [...choices, ...examples];
  if (first !== undefined) return first;
  if (object) {
    const required = Object.entries(propertiesOf(object)).filter(([name]) =>
      valuesIn(object.required).includes(name),
    );
    return Object.fromEntries(required.map(([name, each]) => [name, seedOf(each)]));
  }
  if (list) return Array.from({ length: Number(list.minItems ?? 0) }, () => seedOf(itemsOf(list)));
  return takesNumber ? Math.max(0, Number(schema.minimum ?? 0)) : '';
}

/** What typed text stands for, or `undefined` if the shape has no place for it. */
export function parseTyped(text: string, { takesText, takesNumber, takesJson }: Shape): Value | undefined {
  if (takesNumber && text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  if (takesText) return text;
  if (!takesJson) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
