import { type Fields, isFields, type SegmentDefinition } from '@statusline-kit/core';
import { colorNames, themeNames } from '@statusline-kit/core/internal';
import * as z from 'zod';
import { locales } from '../languages';

const MAX_BUDGET_MS = 60_000;
const MAX_FORMAT_LENGTH = 1000;
const MAX_PADDING = 20;
const MAX_MIN_WIDTH = 200;
const MAX_GLYPH_LENGTH = 20;

const HEX = /^#([0-9a-fA-F]{3}){1,2}$/;
const ANY_COLOR =
  'must be a name such as "cyan" or "brightRed", a colour such as "#88c0d0", or a number from 0 to 255';

const hex = z.string().regex(HEX, 'must be a colour such as "#88c0d0"');
const color = z.union([z.enum(colorNames), z.string().regex(HEX, ANY_COLOR), z.int().min(0).max(255)]);
const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

const style = {
  role: z
    .union([
      z.enum(['text', 'accent', 'muted', 'ok', 'warning', 'danger']),
      z.strictObject({ series: z.int().min(0) }),
    ])
    .describe('What the text means. The theme decides its colour.'),
  color: color.describe('A name such as "cyan", "#rrggbb", or 0 to 255. It wins over the role.'),
  background: color.describe('A name such as "blue", "#rrggbb", or 0 to 255.'),
  bold: z.boolean(),
  dim: z.boolean(),
  italic: z.boolean(),
  underline: z.boolean(),
};

const condition = {
  field: z.string().describe("A dotted path into the segment's data. Without it: its main value."),
  atLeast: z.number(),
  below: z.number(),
  equals: scalar,
  not: scalar,
};

export const THEME = z.strictObject({
  text: hex.nullable(),
  accent: hex,
  muted: hex,
  ok: hex,
  warning: hex,
  danger: hex,
  series: z.array(hex).min(1),
  surface: hex,
});

/** An object with any of these keys, and no others. */
export function someOf(shape: z.ZodRawShape): z.ZodObject {
  return z.strictObject(shape).partial();
}

const separatorStyle = z
  .union([z.literal('inherit'), someOf(style)])
  .describe('The separator\'s style, or "inherit" for that of the segment before it.');
const paddingCells = z.int().min(0).max(MAX_PADDING);
const glyphs = (examples: string): z.ZodType =>
  z.array(
    z
      .string()
      .max(MAX_GLYPH_LENGTH)
      .meta({ examples: [...examples] }),
  );
/** A Nerd Font's arrow, half circle, slants, flame and pixels, and then shapes that any font has. */
const RIGHT_ENDS = '\ue0b0\ue0b4\ue0b8\ue0bc\ue0c0\ue0c4▌◣◤';
const LEFT_ENDS = '\ue0b2\ue0b6\ue0ba\ue0be\ue0c2\ue0c5▐◢◥';
const separator = z
  .string()
  .meta({ examples: [' | ', ' │ ', ' · ', ' • ', ' › ', ' / ', ' - ', ', ', ' ', ''] });

const powerline = someOf({
  colors: z
    .union([
      z.enum(['subtle', 'vivid']),
      z.array(z.strictObject({ background: color, color: color.optional() })).min(1),
    ])
    .describe("The blocks' colours: tints, the theme's own, or a list."),
  separators: glyphs(RIGHT_ENDS).describe('The glyphs between blocks, in turn.'),
  startCaps: glyphs(LEFT_ENDS).describe('The glyphs before each run of blocks, in turn.'),
  endCaps: glyphs(RIGHT_ENDS).describe('The glyphs after each run of blocks, in turn.'),
  continueColors: z.boolean().describe('Each row takes up the colours where the row above left off.'),
});

/** Every key of a config but `lines`. */
export const SETTINGS = {
  extends: z
    .literal('home')
    .describe("In a project's config: adds to the home config instead of replacing it."),
  budgetMs: z
    .number()
    .min(0)
    .max(MAX_BUDGET_MS)
    .describe('How long a refresh waits for all segments together.'),
  theme: z.union([z.enum(themeNames), THEME]).describe('A built-in theme, or a colour for each role.'),
  style: z.enum(['plain', 'powerline', 'capsule']).describe('How segments are set off from each other.'),
  glyphs: z.enum(['unicode', 'nerd', 'ascii']).describe('"nerd" needs a Nerd Font.'),
  locale: z.enum(locales).describe('The language of labels and times.'),
  words: z
    .record(z.string(), z.record(z.string(), z.unknown()))
    .describe("Phrases in place of a segment's own, by its name."),
  separator: separator.describe('What stands between segments in the plain style.'),
  separatorStyle,
  padding: z
    .union([paddingCells, z.array(paddingCells).length(2)])
    .describe('Blank cells on both sides of each segment, or [left, right].'),
  textStyle: someOf(style).describe("A style for all text, under each segment's own."),
  powerline: powerline.describe('The shapes and colours of the powerline style.'),
  align: z.boolean().describe('Lines segments up in columns.'),
  rightMargin: z.int().min(0).describe('Cells to leave free at the right of every row.'),
  colors: z.enum(['auto', 'truecolor', '256', '16', 'none']).describe('NO_COLOR always wins.'),
  links: z.boolean().describe('Whether branches, pull requests and folders can be clicked.'),
  ambiguousWidth: z.literal([1, 2]).describe('2 if the terminal draws East Asian ambiguous characters wide.'),
  notify: someOf({
    on: z.array(z.enum(['done', 'waiting', 'failed'])).describe('The events to tell of. Default all.'),
    afterS: z.number().min(0).describe('The least age of the job, in seconds. Default 30.'),
    via: z
      .array(z.enum(['desktop', 'tmux', 'host', 'terminal']))
      .describe('The ways to try, until one works.'),
    command: z.string().describe('Runs in place of those, with the event as JSON on stdin.'),
  }).describe('Tells you when a long job is done, has failed, or waits for you.'),
};

const format = z.string().max(MAX_FORMAT_LENGTH);

/** The options that every segment takes, as far as data can hold them. */
export const COMMON_OPTIONS = {
  priority: z.number().describe('In a narrow row, lower priorities shrink and leave first.'),
  when: z.union([z.boolean(), someOf(condition)]).describe('Shows the segment only while this holds.'),
  ttlMs: z.number().min(0).describe("How long the segment's data counts as fresh."),
  display: someOf({
    format: format.describe('A template over its data, such as "{branch} +{added}". {text} is its own text.'),
    label: z.string().describe('Words before it. They are the first to go in a narrow row.'),
    icon: z.string().describe('A symbol before it.'),
    style: someOf(style).describe('Laid over its own style.'),
    thresholds: z
      .array(
        someOf({ ...condition, ...style, format: format.describe('A template to use while it matches.') }),
      )
      .describe('Styles by value. The last that matches wins.'),
    minWidth: z.int().min(1).max(MAX_MIN_WIDTH).describe('The fewest cells that it takes.'),
    maxWidth: z.int().min(1).describe('The most cells that its text may take.'),
    merge: z
      .union([z.boolean(), z.literal('tight')])
      .describe('Joins it to the next segment. "tight" also drops the padding.'),
    attach: z
      .enum(['next', 'previous', 'between'])
      .describe('Shows it only with that neighbour, or between two.'),
    separator: separator.describe('What follows it, in place of the usual separator.'),
    separatorStyle,
  }).describe('Its wording, its style, and how it meets the next segment.'),
};

function typeOf(value: unknown): Fields {
  if (Array.isArray(value)) return { type: 'array' };
  const isPlain = isFields(value) && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain || ['string', 'number', 'boolean'].includes(typeof value) ? { type: typeof value } : {};
}

/** JSON Schema for each of a segment's own options, or `null` if it declares none and so takes any. */
export function optionSchemas(
  definition: SegmentDefinition<unknown, unknown>,
): Record<string, Fields> | null {
  if (!definition.defaults && !definition.schema) return null;
  const defaults: Fields = isFields(definition.defaults) ? definition.defaults : {};
  const declared: Fields = definition.schema ?? {};
  const entries = Object.keys({ ...defaults, ...declared }).map((name): [string, Fields] => {
    const schema = isFields(declared[name]) ? declared[name] : {};
    const hasType = ['type', 'enum', 'const', 'anyOf', 'oneOf'].some((keyword) => keyword in schema);
    return [name, hasType ? schema : { ...typeOf(defaults[name]), ...schema }];
  });
  return Object.fromEntries(entries);
}
