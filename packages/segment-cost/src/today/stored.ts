/** The ledger's keys, and what each holds. Anything read from them may be damaged. */
import { isFields, type Store } from '@statusline-kit/core';
import { addRows, isReading } from './rows';
import { emptyTally, type Reading, type Tally } from './tally';
import { summaryOfVersion1 } from './version-1';

/** Part of every key, so that no version ever writes over another's. */
export const VERSION = 2;
const LINK_KINDS = ['log', 'copy', 'summary'] as const;
const ARCHIVE_KINDS = ['spent', 'counters'] as const;

type LinkKind = (typeof LINK_KINDS)[number];
type ArchiveKind = (typeof ARCHIVE_KINDS)[number];

/** One log of a version's chain, with its copy and the summary that opens it. */
export interface Link {
  version: number;
  generation: number;
}

export interface Keys {
  links: Map<string, Link & { kind: LinkKind }>;
  /** A month is a number such as 202601. */
  archived: Map<string, { kind: ArchiveKind; month: number }>;
  /** Written by a later version. */
  newer: string[];
}

/** A log's readings. */
export interface Log {
  readings: Reading[];
  /** When it was found that some are gone for good. */
  lostAt: number | null;
}

export const keyOf = (kind: LinkKind | ArchiveKind | 'sessions', number: number, version = VERSION): string =>
  `v${version}-${kind}-${number}`;

/** Changes with every write, so that one small read tells whether the ledger has changed. */
export const LATEST_KEY = `v${VERSION}-latest`;
/** The recent spending that only transcripts tell of, and when that last changed. */
export const UNSEEN_KEY = `v${VERSION}-unseen`;
export const UNSEEN_AT_KEY = `v${VERSION}-unseen-at`;
/** What transcripts from before this time said may have been lost to damage. */
export const LOST_BEFORE_KEY = `v${VERSION}-lost-before`;
/** When a window last had the transcripts read. */
export const SCANNED_KEY = `v${VERSION}-scanned`;

export function listKeys(store: Store): Keys {
  const keys: Keys = { links: new Map(), archived: new Map(), newer: [] };
  for (const key of store.keys()) {
    const [, digits, name, number] = /^v(\d+)-(?:([a-z]+)-(\d+)$)?/.exec(key) ?? [];
    const version = Number(digits);
    const link = LINK_KINDS.find((kind) => kind === name);
    const archived = ARCHIVE_KINDS.find((kind) => kind === name);
    if (version > VERSION) keys.newer.push(key);
    else if (link) keys.links.set(key, { kind: link, version, generation: Number(number) });
    else if (archived) keys.archived.set(key, { kind: archived, month: Number(number) });
  }
  return keys;
}

export function readSummary(store: Store, { version, generation }: Link): Tally | null {
  const summary = store.get(keyOf('summary', generation, version));
  if (version === 1) return summaryOfVersion1(summary);
  const tally = emptyTally();
  return Array.isArray(summary) && addRows(tally, summary) ? tally : null;
}

export function readCopy(store: Store, { version, generation }: Link): Log | null {
  const copy = store.get(keyOf('copy', generation, version));
  if (!isFields(copy) || !Array.isArray(copy.readings) || !copy.readings.every(isReading)) return null;
  return { readings: copy.readings, lostAt: typeof copy.lostAt === 'number' ? copy.lostAt : null };
}

/** A log that was cut between two lines passes for whole: only its copy can tell. */
export function readLines(
  store: Store,
  { version, generation }: Link,
): { readings: Reading[]; isWhole: boolean } {
  let unreadable = 0;
  const entries = store.entries(keyOf('log', generation, version), () => unreadable++);
  const readings = entries.filter(isReading);
  return { readings, isWhole: unreadable === 0 && readings.length === entries.length };
}

/** The readings of `some` that `others` lacks. */
export function missingFrom(others: readonly Reading[], some: readonly Reading[]): Reading[] {
  return some.filter(
    ([id, at, usd]) => !others.some((other) => other[1] === at && other[2] === usd && other[0] === id),
  );
}
