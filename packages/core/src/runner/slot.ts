import type { Config, Line } from '../api/config';
import type { CommonOptions, Display, Segment, SegmentDefinition } from '../api/segment';
import type { Fields } from '../api/transcript';
import { optionsForDisplay } from '../layout/format';
import { fingerprint } from '../state/fingerprint';

const DEFAULT_PRIORITY = 50;
const DEFAULT_TTL_MS = 5000;

/** A segment at its place in a config, with every default filled in. */
export interface Slot {
  name: string;
  /** The same for the same name and options, from one refresh to the next. */
  key: string;
  definition: SegmentDefinition<unknown, unknown>;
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
  /** Set when `status` is `error`. */
  error?: unknown;
}

function toSlot({ definition, given }: Segment): Slot {
  const { priority, ttlMs, when, display, ...own }: CommonOptions & Fields = given;
  const options: Record<string, unknown> = Object.assign(
    {},
    definition.defaults,
    optionsForDisplay(definition, display),
  );
  for (const [name, value] of Object.entries(own)) if (value !== undefined) options[name] = value;
  const identity = JSON.stringify([definition.name, own], (_, value: unknown) =>
    typeof value === 'function' || typeof value === 'bigint' || value instanceof RegExp
      ? String(value)
      : value,
  );
  return {
    name: definition.name,
    key: fingerprint(identity),
    definition,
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

/** The slots of each row. A segment with `when: false` gets none, so it costs nothing. */
export function slotsOf(config: Config): Slot[][] {
  return (config.lines ?? []).map((line) =>
    segmentsIn(line)
      .map(toSlot)
      .filter((slot) => slot.when !== false),
  );
}
