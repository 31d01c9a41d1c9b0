import type { Content, Style } from './content';
import type { Context } from './context';
import type { Fields } from './transcript';
import type { View } from './view';

/** The newest version of the segment API that this copy implements. */
export const API_VERSION = 1;

/** A test of a segment's value, which a JSON or YAML config can hold. All the given parts must be true. */
export interface Condition {
  /** A dotted path into the segment's data. Without it: the segment's main `value`, or else its text. */
  field?: string;
  atLeast?: number;
  below?: number;
  equals?: string | number | boolean | null;
  not?: string | number | boolean | null;
}

export interface Display {
  /**
   * A template to draw in place of the segment's own text: `'{branch} +{added}'`, `'ctx {used:tokens}'`. Names are
   * paths into its data, `text` for its own text, or `value` for its main value. Units are `tokens`, `usd`,
   * `percent`, `number` and `bytes`, which take decimals (`tokens.1`); `duration` and `minutes`, of seconds; `time`,
   * of epoch milliseconds; and `bar`, of a percentage, which takes cells (`bar.16`). `{{` and `}}` are braces.
   */
  format?: string;
  /** Words before the segment. They are the first thing to go in a narrow row. */
  label?: string;
  icon?: string;
  /** Laid over the segment's own style. */
  style?: Style;
  /** Styles and formats by value, such as `{ atLeast: 5, role: 'danger' }`. The last that matches wins. */
  thresholds?: readonly (Condition & Style & { format?: string })[];
  /** The fewest cells that it takes, so that a figure can gain a digit and move nothing. */
  minWidth?: number;
  /** The most cells that its text may take. */
  maxWidth?: number;
  /** Joins it to the next segment, in one block with no separator. `tight` also drops the padding between them. */
  merge?: boolean | 'tight';
  /**
   * For words and brackets: shows it only with the `next` or the `previous` segment that is not itself attached, or
   * only `between` two that are shown. It leaves a narrow row with them too.
   */
  attach?: 'next' | 'previous' | 'between';
  /** What follows it, in place of the config's separator or the powerline's. */
  separator?: string;
  separatorStyle?: Style | 'inherit';
}

/** A field of a segment's data, as `display.format` sees it. */
export interface DataField<Data = unknown, Options = unknown> {
  description: string;
  /** Options without which the field is unknown. A format that names the field turns them on. */
  needs?: Partial<Options>;
  /** It runs from 0 to 1, so the unit `percent` multiplies it by 100. */
  isFraction?: boolean;
  /** What goes before the figure, such as `~` while it is an estimate. */
  mark?(view: View<Data, Options>): string;
}

/** The options that every segment takes. With `use`, these are the only reserved keys. */
export interface CommonOptions<Data = unknown, Options = unknown> {
  /** In a narrow row, lower priorities shrink and leave first. Default 50. */
  priority?: number;
  /** Shows the segment only while this holds. */
  when?: boolean | Condition | ((view: View<Data, Options>) => unknown);
  /** How long the segment's data counts as fresh. Default 5000. */
  ttlMs?: number;
  display?: Display;
}

export interface SegmentDefinition<Data, Options, Words = unknown> {
  /** Names the segment in `--json`, in error marks and in its stores. */
  name: string;
  /** What it shows, in one short line. `statusline edit` lists it, and searches it. */
  description?: string;
  /** Other words that people would search for it by. */
  keywords?: readonly string[];
  /** The version of the segment API that it needs. An older statusline-kit then says so instead of failing. */
  apiVersion?: number;
  /** The segment's own options. Their types are inferred from here, and a config is checked against them. */
  defaults?: Options;
  /** JSON Schema for options that `defaults` cannot describe, such as `{ unit: { enum: ['C', 'F'] } }`. */
  schema?: { readonly [Key in keyof NoInfer<Options>]?: Fields };
  /**
   * The fields of its data that `display.format` may name, by dotted path, each with a description. A config is
   * checked against them. Without them, a format is checked against the data when it is drawn.
   */
  fields?: Readonly<Record<string, string | DataField<NonNullable<NoInfer<Data>>, NoInfer<Options>>>>;
  /** The default for the common option. */
  priority?: number;
  /** The default for the common option. */
  ttlMs?: number;
  /** Its English phrases: texts, and functions that give a text. A config can lay its own over them. */
  words?: Words;
  /**
   * Promises that `load` reads only through its context, and `render` only through its view. Each then runs only when
   * something that it read has changed, or `ttlMs` is up. Reading `now` counts as a change at every refresh.
   */
  pure?: boolean;
  /**
   * Gathers JSON data, or returns nothing when there is nothing to show. It may wait. Unless the segment is `pure`,
   * it runs at every refresh, so it must be safe to repeat.
   */
  load?(context: Context<Options>): Data | Promise<Data>;
  /** Draws the data. Synchronous and pure. */
  render(view: View<NonNullable<Data>, Options, Words>): Content;
  /** The main value, which `when` and `display.thresholds` test. */
  value?(view: View<NonNullable<Data>, Options>): string | number | boolean | null;
}

/** A segment with its options, ready to be listed in a config. Make one by calling a factory. */
export interface Segment {
  readonly definition: SegmentDefinition<unknown, unknown>;
  /** Exactly what the factory was given. */
  readonly given: Fields;
}

export interface SegmentFactory<Data = unknown, Options = unknown, Words = unknown> {
  (options?: Partial<Options> & CommonOptions<NonNullable<Data>, Options>): Segment;
  readonly definition: SegmentDefinition<Data, Options, Words>;
}

/**
 * Defines a segment, and returns the factory that a config calls.
 *
 * @example
 * const node = defineSegment({
 *   name: 'node',
 *   load: async ({ exec }) => ({ version: (await exec('node', ['--version'])).stdout.trim() }),
 *   render: ({ data }) => data.version,
 * });
 */
export function defineSegment<Data = unknown, Options extends object = object, Words = unknown>(
  definition: SegmentDefinition<Data, Options, Words>,
): SegmentFactory<Data, Options, Words> {
  function factory(given: unknown = {}): Segment {
    if (typeof given === 'object') return { definition, given: { ...given } };
    const [option = 'priority'] = Object.keys(definition.defaults ?? {});
    throw new TypeError(`"${definition.name}" takes an object of options, such as { ${option}: ... }`);
  }
  return Object.assign(factory, { definition });
}
