/** Puts the ledger and the transcripts together. */
import { type Env, segmentStore } from '@statusline-kit/core/internal';
import { type SessionCost, stateDir } from '@statusline-kit/hosts';
import {
  type Claim,
  LEARN_FROM_MS,
  learnHours,
  openCounters,
  type Spending,
  spendingSince,
} from '@statusline-kit/segment-cost/commands';
import { knownSessions, lostClaims } from './known';

export interface Usage extends Spending {
  /** The time in requests and tools. */
  workMs: number;
  /** Each model's part of it. They add up to 1. */
  shares: [model: string | null, share: number][];
  /** The shares are of more than this spending, or leave out subagents. */
  hasRoughShares: boolean;
}

const NOTHING = { usd: 0, apiMs: 0, toolMs: 0, usdByModel: [] };

function startOf({ inherited, total }: SessionCost): Pick<NonNullable<typeof total>, keyof typeof NOTHING> {
  return (inherited === 'unknown' ? total : inherited) ?? NOTHING;
}

/** A session that a window has followed is cut at its exits, so that resuming it moves no earlier cost to today. */
function claimsOf(session: SessionCost, isFollowed: boolean): Claim[] {
  const { id, total, exits, inherited, firstAt, lastAt, earlierAt, laterAt } = session;
  const start = startOf(session);
  const isInDoubt = inherited === 'unknown' || total?.isUnpriced;
  const claims = [earlierAt, laterAt, isInDoubt ? lastAt : null].flatMap((at): Claim[] =>
    typeof at === 'number' ? [[id, 0, at, 0, at]] : [],
  );
  if (!total) return claims;
  const ends = isFollowed ? exits.filter(([usd]) => usd < total.usd) : [];
  let from = { usd: start.usd, apiMs: start.apiMs, at: firstAt };
  for (const [usd, apiMs, at] of [...ends, [total.usd, total.apiMs, lastAt] as const]) {
    if (usd <= from.usd) continue;
    claims.push([id, from.usd, from.at, usd, at, from.apiMs, apiMs]);
    from = { usd, apiMs, at };
  }
  return claims;
}

/**
 * A window knows neither its tools' time nor its subagents' models. A total has both for the whole session, and
 * they are shared out by cost.
 */
function usageOf(spending: Spending, session: SessionCost | undefined, from: number): Usage {
  const seen: Usage = {
    ...spending,
    project: spending.project ?? session?.project ?? null,
    workMs: spending.apiMs,
    shares: [[spending.model ?? session?.model ?? null, 1]],
    hasRoughShares: session?.hasOpenSubagents ?? false,
  };
  if (!session?.total || spending.isMissing) return seen;
  const { total, laterAt, firstAt, lastAt } = session;
  const start = startOf(session);
  if (total.usd <= start.usd || (laterAt !== null && spending.at > lastAt)) return seen;

  const inherited = new Map(start.usdByModel);
  const models = total.usdByModel
    .map(([model, usd]): [string, number] => [model, usd - (inherited.get(model) ?? 0)])
    .filter(([, usd]) => usd > 0);
  const sum = models.reduce((soFar, [, usd]) => soFar + usd, 0);
  const toolMs = (Math.max(0, total.toolMs - start.toolMs) * spending.usd) / (total.usd - start.usd);
  return {
    ...seen,
    workMs: spending.apiMs + toolMs,
    shares: sum > 0 ? models.map(([model, usd]) => [model, usd / sum]) : seen.shares,
    hasRoughShares: models.length > 1 && firstAt < from,
  };
}

/** All the spending since `from`. What it learns from the transcripts is saved for `today` and `limits`. */
export function gatherUsage(env: Env, from: number, now: number): Usage[] {
  const ledger = segmentStore(stateDir(env), { name: 'today' });
  const { isFollowed, takeClaims } = openCounters(ledger, now);
  const sessions = knownSessions(ledger, env, now, isFollowed);
  const claims = sessions.flatMap((session) => claimsOf(session, isFollowed(session.id)));
  const unseen = takeClaims([...claims, ...lostClaims(ledger, now)]);
  const all = spendingSince(ledger, Math.min(from, now - LEARN_FROM_MS), now, unseen);
  learnHours(segmentStore(stateDir(env), { name: 'limits' }), all, now);
  const byId = new Map<string | null, SessionCost>(sessions.map((session) => [session.id, session]));
  return all.flatMap((each) => (each.at >= from ? usageOf(each, byId.get(each.session), from) : []));
}
