/** What the transcripts have said is kept beside the ledger, since Claude Code deletes them after a month. */
import { isFields, type Store } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';
import { type SessionCost, scanCosts } from '@statusline-kit/hosts';
import { KEEP_MS, keyOf } from '@statusline-kit/segment-cost/commands';

/** So that a session which changes rewrites a small file, and none outgrows what a store reads. */
const PARTS = 16;

const partOf = ({ id }: SessionCost): number => (Number.parseInt(id.slice(-1), 36) || 0) % PARTS;

const areNumbers = (...values: unknown[]): boolean => values.every((value) => typeof value === 'number');

function isTotal(value: unknown): boolean {
  return (
    isFields(value) &&
    areNumbers(value.usd, value.apiMs, value.toolMs, value.openMs) &&
    Array.isArray(value.usdByModel) &&
    value.usdByModel.every((pair) => typeof pair?.[0] === 'string' && areNumbers(pair[1]))
  );
}

function isSessionCost(value: unknown): value is SessionCost {
  return (
    isFields(value) &&
    [value.id, value.project ?? '', value.model ?? ''].every((name) => typeof name === 'string') &&
    areNumbers(value.modifiedAt, value.firstAt, value.lastAt, value.earlierAt ?? 0, value.laterAt ?? 0) &&
    Array.isArray(value.exits) &&
    value.exits.every((exit) => areNumbers(exit?.[0], exit?.[1], exit?.[2])) &&
    (value.total === null || isTotal(value.total)) &&
    (value.inherited === null || value.inherited === 'unknown' || isTotal(value.inherited))
  );
}

/** Every session that a transcript tells of, or has told of within a year. Two runs at once save the same. */
export function knownSessions(
  store: Store,
  env: Env,
  now: number,
  wantsExits: (session: string) => boolean,
): SessionCost[] {
  const saved = Array.from({ length: PARTS }, (_, part) => {
    const value = store.get(keyOf('sessions', part));
    return Array.isArray(value) ? value.filter(isSessionCost) : [];
  });
  const sessions = scanCosts(env, saved.flat(), { keepFrom: now - KEEP_MS, wantsExits });
  for (const [part, before] of saved.entries()) {
    const after = sessions.filter((session) => partOf(session) === part);
    if (after.length !== before.length || after.some((session, at) => session !== before[at]))
      store.set(keyOf('sessions', part), after);
  }
  return sessions;
}
