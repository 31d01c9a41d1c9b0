import { type Color, colorSchema, type SegmentDefinition } from '@statusline-kit/core';
import { CATEGORY_IDS, type PartId } from './portable/figures';
import { DEFAULT_LIMITS, type Limits } from './portable/pen';

export type ContextBarOptions = Limits & {
  form: 'inline' | 'row' | 'band';
  legend?: boolean | 'beside';
  palette: Partial<Record<PartId, Color>>;
  glyphs: Partial<Record<PartId, string>>;
};

export const defaults: Required<ContextBarOptions> = {
  form: 'row',
  legend: true,
  palette: {},
  glyphs: {},
  ...DEFAULT_LIMITS,
};

const partIds = { enum: [...CATEGORY_IDS, 'free_space', 'autocompact_buffer'] };
const percentage = { type: 'number', minimum: 0, maximum: 100 };

export const toneSchema = {
  warningAt: { ...percentage, description: 'Turns yellow at this percentage of the way to compaction' },
  dangerAt: { ...percentage, description: 'Turns red at this percentage of the way to compaction' },
};

export const schema: SegmentDefinition<unknown, ContextBarOptions>['schema'] = {
  form: { enum: ['inline', 'row', 'band'], description: 'A short bar, a whole row or a bordered box' },
  legend: {
    enum: [true, 'beside', false],
    description: 'Names the largest parts beneath a row, or beside its bar',
  },
  palette: {
    description: "Colours in place of the theme's, for each part of the bar.",
    type: 'object',
    propertyNames: partIds,
    additionalProperties: colorSchema,
  },
  glyphs: {
    description: "Characters in place of the bar's own, for each part.",
    type: 'object',
    propertyNames: partIds,
    additionalProperties: { type: 'string', minLength: 1, maxLength: 2 },
  },
  minWidth: {
    type: 'integer',
    minimum: 10,
    maximum: 200,
    description: 'The narrowest bar, and the width of an inline one',
  },
  ...toneSchema,
};
