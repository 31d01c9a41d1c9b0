import type { Context } from '@statusline-kit/core';
import { add, type Counts, noTokens, usageReducer } from './usage';

export interface Subtotal {
  total: Counts;
  partial: boolean;
}

/** A subagent's file, as it was just before it was read. */
interface Stamp {
  path: string;
  size: number;
  modifiedAt: number;
}

type Tally = Stamp & Subtotal;

const TALLIES_TTL_MS = 30_000;
/** As many as are sure to fit in one cached value. */
const MAX_TALLIES = 2000;

function isCurrent(tally: Tally, { size, modifiedAt }: Stamp): boolean {
  return !tally.partial && tally.size === size && tally.modifiedAt === modifiedAt;
}

/** The tokens of all the session's subagents, less the messages that they `inherited` from it. */
export async function subagentTokens(inherited: string, context: Context): Promise<Subtotal> {
  const { cache, files, input, transcript } = context;
  const stamps = transcript.subagentFiles().map((path): Stamp => {
    const info = files.stat(path);
    return { path, size: info?.size ?? 0, modifiedAt: info?.modifiedAt ?? 0 };
  });
  if (stamps.length === 0) return { total: noTokens(), partial: false };

  async function count(stamp: Stamp): Promise<Tally> {
    const { state, partial } = await transcript.reduce(usageReducer(inherited), stamp.path);
    return { ...stamp, total: state.total, partial };
  }

  // A session can have hundreds of finished subagents, and asking the reader for each would cost several refreshes.
  const cached = await cache(`tallies:${input.transcript_path}`, { ttlMs: TALLIES_TTL_MS }, () =>
    Promise.all(stamps.slice(0, MAX_TALLIES).map(count)),
  );
  const known = new Map(cached.map((tally) => [tally.path, tally]));
  const tallies = await Promise.all(
    stamps.map((stamp) => {
      const tally = known.get(stamp.path);
      return tally && isCurrent(tally, stamp) ? tally : count(stamp);
    }),
  );
  return {
    total: tallies.reduce((sum, { total }) => add(sum, total), noTokens()),
    partial: tallies.some(({ partial }) => partial),
  };
}
