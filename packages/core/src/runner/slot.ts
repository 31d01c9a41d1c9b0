import type { Config, Line } from '../api/config';
import type { Context } from '../api/context';
import type { CommonOptions, Display, Segment, SegmentDefinition } from '../api/segment';
import type { Fields } from '../api/transcript';
import type { Locale } from '../api/view';
import { optionsForDisplay } from '../layout/format';
import { fingerprint } from '../state/fingerprint';
import type { Owner } from '../state/store';
import { wordsOver } from '../text/words';

const DEFAULT_PRIORITY = 50;
const DEFAULT_TTL_MS = 5000;

/** The compiled config that slots come from. */
export interface Build {
  /** Changes whenever its code does. */
  id: string;
  isBuiltIn(definition: Slot['definition']): boolean;
  /** The phrases of each language, by the name of the segment that shows them. */
  languages?: Readonly<Partial<Record<Locale, Fields>>>;
  /** The keys in the stores of the built-in whose name this segment has taken. */
  namesakeKeys?(definition: Slot['definition']): RegExp | undefined;
}

/** A segment at its place in a config, with every default filled in. */
export interface Slot extends Owner {
  /** Its data, caches and faults hang on this: its name, its options and its code, but not its place in the config. */
  id: string;
  /** The same for its reducers, which outlast an edit that leaves its `load` as it was. */
  reducerId: string;
  /** It runs no code but ours, so it never blocks, and never changes what it is lent. */
  isBuiltIn: boolean;
  definition: SegmentDefinition<unknown, unknown>;
  /** The definition's, unless the engine has put something in its place. That can mark its data through `marks`. */
  load: ((context: Context, marks: { isStale: boolean; isPending: boolean }) => unknown) | undefined;
  /** The definition's `pure`, which does not hold for what is put in the place of its `load`. */
  isPure: boolean;
  options: Fields;
  words: unknown;
  /** Its reducers start at the latest turn, however much came before. */
  skipsEarlierTurns?: boolean;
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

/** English phrases in the config's locale, with the config's own on top. */
export function wordsOf<Words>(
  name: string,
  english: Words,
  { locale = 'en', words }: Config,
  build?: Build,
): Words {
  return wordsOver(english, build?.languages?.[locale]?.[name], words?.[name]);
}

/** Gives the function that makes a config's slots, in their order. */
function slotMaker(config: Config, build?: Build): (segment: Segment) => Slot {
  const counts = new Map<string, number>();
  return ({ definition, given }) => {
    const { name } = definition;
    const { priority, ttlMs, when, display, ...own }: CommonOptions & Fields = given;
    const options: Record<string, unknown> = Object.assign(
      {},
      definition.defaults,
      optionsForDisplay(definition, display),
    );
    for (const [key, value] of Object.entries(own)) if (value !== undefined) options[key] = value;
    let hasCode = typeof when === 'function';
    const asText = (value: unknown): string =>
      JSON.stringify(value, (_, part: unknown) => {
        hasCode ||= typeof part === 'function';
        return typeof part === 'function' || typeof part === 'bigint' || part instanceof RegExp
          ? String(part)
          : part;
      });
    const written = asText([name, own, display?.format]);
    // Only to find out whether the config's phrases for it hold code.
    asText(config.words?.[name]);
    const isBuiltIn = !hasCode && (build?.isBuiltIn(definition) ?? false);
    // Segments that read alike can still close over different values, and nothing but their order tells them apart.
    const count = counts.get(written) ?? 0;
    counts.set(written, count + 1);
    // An edit elsewhere in the config cannot change what a built-in does, so it keeps what it has.
    const id = fingerprint(`${written}\0${count}\0${isBuiltIn ? '' : build?.id}`);
    return {
      name,
      namesakeKeys: build?.namesakeKeys?.(definition),
      id,
      reducerId: fingerprint(`${written}\0${count}\0${isBuiltIn ? '' : definition.load}`),
      isBuiltIn,
      definition,
      load: definition.load && ((context) => definition.load?.(context)),
      isPure: definition.pure === true,
      options,
      words: wordsOf(name, definition.words, config, build),
      priority: priority ?? definition.priority ?? DEFAULT_PRIORITY,
      ttlMs: ttlMs ?? definition.ttlMs ?? DEFAULT_TTL_MS,
      when: when ?? true,
      display: display ?? {},
    };
  };
}

export function segmentsIn(line: Line): Segment[] {
  if (!line) return [];
  return 'definition' in line ? [line] : line.flatMap(segmentsIn);
}

/** The slots of each row. A segment with `when: false` gets none, so it costs nothing. */
export function slotsOf(config: Config, build?: Build): Slot[][] {
  const isWanted = ({ given }: Segment): boolean => given.when !== false;
  const toSlot = slotMaker(config, build);
  const rows = (config.lines ?? []).map((line) => segmentsIn(line).filter(isWanted).map(toSlot));
  const slots = rows.flat();
  const hasTwin = (slot: Slot): boolean =>
    slots.some((other) => other !== slot && other.name === slot.name && other.definition !== slot.definition);
  // An edit may have swapped two of one name, so their reducers start afresh.
  for (const slot of slots.filter(hasTwin)) slot.reducerId = slot.id;
  return rows;
}

/** The slot of a segment that the config does not list, and whose data another segment reads. */
export function unlistedSlot(definition: Slot['definition'], build?: Build): Slot {
  return slotMaker({}, build)({ definition, given: {} });
}
