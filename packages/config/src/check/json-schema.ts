import { type Fields, isFields, type SegmentDefinition } from '@statusline-kit/core';
import { themeNames } from '@statusline-kit/core/internal';
import * as z from 'zod';
import { builtIns } from '../built-ins';
import { presets } from '../presets';
import { COMMON_OPTIONS, optionSchemas, SETTINGS, someOf, THEME } from './schema';

const ref = (name: string): Fields => ({ $ref: `#/definitions/${name}` });

export function toJsonSchemas(shape: Record<string, z.ZodType>): Record<string, Fields> {
  const entries = Object.entries(shape).map(([name, validator]) => {
    const { $schema: _, ...schema } = z.toJSONSchema(validator, { target: 'draft-7' });
    return [name, schema];
  });
  return Object.fromEntries(entries);
}

function builtInSchema(definition: SegmentDefinition<unknown, unknown>, common: Fields): Fields {
  const defaults: Fields = isFields(definition.defaults) ? definition.defaults : {};
  const own = optionSchemas(definition);
  const options = Object.entries(own ?? {}).map(([name, schema]) => [
    name,
    defaults[name] === undefined ? schema : { ...schema, default: defaults[name] },
  ]);
  return {
    type: 'object',
    required: ['use'],
    properties: { use: { const: definition.name }, ...Object.fromEntries(options), ...common },
    additionalProperties: own === null,
  };
}

/** The JSON Schema of JSON and YAML configs, with the options of every built-in segment. */
export function configSchema(): Fields {
  const names = [...builtIns.keys()];
  const common = Object.fromEntries(Object.keys(COMMON_OPTIONS).map((name) => [name, ref(name)]));
  const packageName = { type: 'string', description: 'A segment package, or a path to a segment file.' };
  const themeName = z.enum(themeNames);
  const settings = toJsonSchemas({
    ...SETTINGS,
    theme: z
      .union([themeName, someOf({ extends: themeName, ...THEME.shape })])
      .describe('A built-in theme, or the colours that differ from one.'),
    colors: z.union([SETTINGS.colors, z.literal([256, 16])]),
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'statusline-kit config',
    type: 'object',
    properties: {
      $schema: { type: 'string' },
      preset: {
        enum: Object.keys(presets),
        description: 'A built-in config that the other keys are laid over.',
      },
      lines: { type: 'array', items: ref('line'), description: 'The rows, top to bottom.' },
      ...settings,
    },
    additionalProperties: false,
    definitions: {
      ...toJsonSchemas(COMMON_OPTIONS),
      line: {
        anyOf: [
          { enum: names },
          packageName,
          ...[...builtIns.values()].map(({ definition }) => builtInSchema(definition, common)),
          {
            type: 'object',
            required: ['use'],
            properties: { use: { ...packageName, not: { enum: names } }, ...common },
          },
          { type: 'array', items: ref('line') },
          { enum: [null, false] },
        ],
      },
    },
  };
}
