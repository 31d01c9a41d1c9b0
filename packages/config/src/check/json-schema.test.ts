import { expect, test } from 'vitest';
import * as z from 'zod';
import { builtIns } from '../built-ins';
import { presets } from '../presets';
import { checkConfig } from './check';
import { configSchema } from './json-schema';

const schema = JSON.parse(JSON.stringify(configSchema()));
const entryOf = (name) => schema.definitions.line.anyOf.find((entry) => entry.properties?.use.const === name);

test.each([...builtIns])(
  '%s is described with each of its options, and accepts their defaults',
  (name, factory) => {
    const { defaults = {} } = factory.definition;
    const entry = { ...entryOf(name), $schema: schema.$schema, definitions: schema.definitions };
    expect(Object.keys(entry.properties)).toEqual(expect.arrayContaining([...Object.keys(defaults), 'when']));
    expect(z.fromJSONSchema(entry).safeParse({ use: name, priority: 1, ...defaults }).error).toBeUndefined();
    expect(checkConfig({ lines: [factory(defaults)] }, false)).toEqual([]);
  },
);

test('an editor can tell a misspelt option or a wrong value', () => {
  const validator = z.fromJSONSchema({
    ...entryOf('tools'),
    $schema: schema.$schema,
    definitions: schema.definitions,
  });
  expect(validator.safeParse({ use: 'tools', priorty: 1 }).success).toBe(false);
  expect(validator.safeParse({ use: 'tools', display: { label: 5 } }).success).toBe(false);
});

test.each(Object.keys(presets))('the preset %s is offered, and is a valid config', (name) => {
  expect(schema.properties.preset.enum).toContain(name);
  expect(checkConfig(presets[name], false)).toEqual([]);
});
