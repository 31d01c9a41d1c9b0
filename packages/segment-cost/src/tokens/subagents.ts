/**
 * A session can have hundreds of subagents, nearly all finished, and even listing their files costs more than a
 * refresh should. So a sweep over all of them leaves a digest, and the refreshes in between follow only that.
 */
import { dirname } from 'node:path';
import { type Context, isFields } from '@statusline-kit/core';
import {
  type Entry,
  entryFor,
  isCounts,
  isEntry,
  isSame,
  isStamp,
  isUnfinished,
  type Stamp,
  stampOf,
  sumOf,
} from './entry';
import { add, type Counts } from './usage';

export interface Subtotal {
  total: Counts;
  partial: boolean;
}

interface Digest {
  sweptAt: number;
  /** The files that changed last. */
  recent: Entry[];
  /** Their folders, which change when an agent starts. */
  folders: Stamp[];
  /** The tokens of all the other files. */
  rest: Counts;
}

/** The most files that one refresh follows or reads. */
const FILES_PER_REFRESH = 24;
/** A finished subagent can be resumed, which only a sweep notices. */
const SWEEP_MS = 5000;

function readDigest({ sessionStore }: Context): Digest | null {
  const saved = sessionStore.get('digest');
  if (!isFields(saved)) return null;
  const { sweptAt, recent, folders, rest } = saved;
  if (typeof sweptAt !== 'number' || !isCounts(rest)) return null;
  if (!Array.isArray(recent) || !Array.isArray(folders)) return null;
  return recent.every(isEntry) && folders.every(isStamp) ? { sweptAt, recent, folders, rest } : null;
}

function isCurrent({ sweptAt, folders }: Digest, context: Context): boolean {
  const ageMs = context.now - sweptAt;
  return (
    ageMs >= 0 && ageMs < SWEEP_MS && folders.every((known) => isSame(stampOf(known[0], context), known))
  );
}

async function follow(digest: Digest, inherited: string, context: Context): Promise<Subtotal> {
  const recent = await Promise.all(
    digest.recent.map((known) => {
      const stamp = stampOf(known[0], context);
      return isSame(stamp, known) ? known : entryFor(stamp, inherited, context);
    }),
  );
  context.sessionStore.set('digest', { ...digest, recent });
  return { total: add(digest.rest, sumOf(recent)), partial: recent.some(isUnfinished) };
}

function leaveDigest(entries: Entry[], context: Context): void {
  const newestFirst = entries.toSorted((a, b) => b[2] - a[2]);
  const recent = newestFirst.slice(0, FILES_PER_REFRESH);
  const folders = [...new Set(recent.map(([path]) => dirname(path)))].map((path) => stampOf(path, context));
  const rest = sumOf(newestFirst.slice(FILES_PER_REFRESH));
  context.sessionStore.set('digest', { sweptAt: context.now, recent, folders, rest } satisfies Digest);
}

async function sweep(
  paths: string[],
  recent: Entry[],
  inherited: string,
  context: Context,
): Promise<Subtotal> {
  const { sessionStore, cache, input } = context;
  const saved = sessionStore.get('files');
  const table = Array.isArray(saved) ? saved.filter(isEntry) : [];
  const known = new Map([...table, ...recent].map((entry) => [entry[0], entry]));
  const changed = paths
    .map((path) => stampOf(path, context))
    .filter((stamp) => !isSame(stamp, known.get(stamp[0])));

  // A backlog is left to the background, where this load runs again and saves the table for the next refresh.
  const count = (): Promise<Entry[]> =>
    Promise.all(changed.map((stamp) => entryFor(stamp, inherited, context)));
  const backlog = `backlog:${input.session_id}:${changed.length}:${changed[0]}`;
  const counted = await (changed.length > FILES_PER_REFRESH
    ? cache(backlog, { ttlMs: SWEEP_MS, fallback: null }, count)
    : count());
  for (const entry of counted ?? []) known.set(entry[0], entry);

  const entries = paths.map((path) => known.get(path)).filter((entry) => entry !== undefined);
  const partial = counted === null || entries.some(isUnfinished);
  if (counted) sessionStore.set('files', entries);
  if (!partial && entries.length > FILES_PER_REFRESH) leaveDigest(entries, context);
  return { total: sumOf(entries), partial };
}

/** The tokens of all the session's subagents, less the messages that they `inherited` from it. */
export async function subagentTokens(inherited: string, context: Context): Promise<Subtotal> {
  const digest = readDigest(context);
  if (digest && isCurrent(digest, context)) return follow(digest, inherited, context);
  const paths = context.transcript.subagentFiles();
  if (paths.length === 0) return { total: sumOf([]), partial: false };
  return sweep(paths, digest?.recent ?? [], inherited, context);
}
