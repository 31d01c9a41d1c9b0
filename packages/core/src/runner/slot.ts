import type { Config, Line } from '../api/config';
import type { Context } from '../api/context';
import type { CommonOptions, Display, Segment, SegmentDefinition } from '../api/segment';
import type { Fields } from '../api/transcript';
import { optionsForDisplay } from '../layout/format';
import { fingerprint } from '../state/fingerprint';
import type { Owner } from '../state/store';

const DEFAULT_PRIORITY = 50;
const DEFAULT_TTL_MS = 5000;

/** The compiled config that slots come from. */
export interface Build {
  /** Changes whenever its code does. */
  id: string;
  isBuiltIn(definition: Slot['definition']): boolean;
  /** The keys in the stores of the built-in whose name this segment has taken. */
  namesakeKeys?(definition: Slot['definition']): RegExp | undefined;
}

/** A segment at its place in a config, with every default filled in. */
export interface Slot extends Owner {
  /**
   * Its identity, on which its data, caches, reducers and back-off hang: its place in the config, and its code and
   * options as they are written. It stays the same when the config is evaluated again.
   */
  id: string;
  /** Names the values of its options, which can differ each time that the config is evaluated. */
  optionsStamp: string;
  /** It runs no code but ours, so it never blocks, and never changes what it is lent. */
  isBuiltIn: boolean;
  definition: SegmentDefinition<unknown, unknown>;
  /** The definition's, unless the engine has put something in its place. */
  load: ((context: Context) => unknown) | undefined;
  options: Fields;
  priority: number;
  ttlMs: number;
  when: NonNullable<CommonOptions['when']>;
  display: Display;
}

export type Status = 'ok' | 'empty' | 'stale' | 'late' | 'error';

/** What became of a slot's `load`. */
export interface Outcome {
  slot: Slot;
  status: Status;
  /** `null` when there is none. */
  data: unknown;
  ms: number;
  /** A cache's first value has yet to arrive, and may be an error. */
  isPending?: boolean;
  /** Set when `status` is `error`. */
  error?: unknown;
}

function toSlot({ definition, given }: Segment, place: string, build?: Build): Slot {
  const { priority, ttlMs, when, display, ...own }: CommonOptions & Fields = given;
  const options: Record<string, unknown> = Object.assign(
    {},
    definition.defaults,
    optionsForDisplay(definition, display),
  );
  for (const [name, value] of Object.entries(own)) if (value !== undefined) options[name] = value;
  let hasCode = typeof when === 'function';
  const optionsStamp = fingerprint(
    JSON.stringify(own, (_, value: unknown) => {
      hasCode ||= typeof value === 'function';
      return typeof value === 'function' || typeof value === 'bigint' || value instanceof RegExp
        ? String(value)
        : value;
    }),
  );
  const isBuiltIn = !hasCode && (build?.isBuiltIn(definition) ?? false);
  // An edit elsewhere in the config cannot change what a built-in does, so it keeps what it has.
  const written = build && !isBuiltIn ? build.id : `${optionsStamp} ${display?.format}`;
  return {
    name: definition.name,
    namesakeKeys: build?.namesakeKeys?.(definition),
    id: fingerprint(`${place}\0${definition.name}\0${written}`),
    optionsStamp,
    isBuiltIn,
    definition,
    load: definition.load?.bind(definition),
    options,
    priority: priority ?? definition.priority ?? DEFAULT_PRIORITY,
    ttlMs: ttlMs ?? definition.ttlMs ?? DEFAULT_TTL_MS,
    when: when ?? true,
    display: display ?? {},
  };
}

export function segmentsIn(line: Line): Segment[] {
  if (!line) return [];
  return 'definition' in line ? [line] : line.flatMap(segmentsIn);
}

function slotsIn(line: Line, place: string, build?: Build): Slot[] {
  if (!line) return [];
  if ('definition' in line) return line.given.when === false ? [] : [toSlot(line, place, build)];
  // An entry that a condition has left out keeps its place, so its neighbours keep theirs.
  return line.flatMap((entry, index) => slotsIn(entry, `${place}.${index}`, build));
}

/** The slots of each row. A segment with `when: false` gets none, so it costs nothing. */
export function slotsOf(config: Config, build?: Build): Slot[][] {
  return (config.lines ?? []).map((line, row) => slotsIn(line, String(row), build));
}

/** The slot of a segment that the config does not list, and whose data another segment reads. */
export function unlistedSlot(definition: Slot['definition'], build?: Build): Slot {
  return toSlot({ definition, given: {} }, 'unlisted', build);
}
