/** What the transcripts have said is kept beside the ledger, since Claude Code deletes them after a month. */
import { isFields, type Store } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';
import { type SessionCost, scanCosts, sessionFiles } from '@statusline-kit/hosts';
import { type Claim, DAY_MS, KEEP_MS, keyOf, LOST_BEFORE_KEY } from '@statusline-kit/segment-cost/commands';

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

function lostBefore(store: Store): number {
  return Number(store.get(LOST_BEFORE_KEY)) || 0;
}

/** What was damaged is read again from the transcripts, but for the time before the oldest that is left. */
function noteLoss(store: Store, env: Env, now: number): void {
  const oldest = sessionFiles(env).reduce((soFar, { modifiedAt }) => Math.min(soFar, modifiedAt), now);
  store.set(LOST_BEFORE_KEY, Math.max(oldest, lostBefore(store)));
}

/** Spending of an unknown amount, on each day whose sessions may have been lost. */
export function lostClaims(store: Store, now: number): Claim[] {
  const claims: Claim[] = [];
  for (let at = lostBefore(store) - DAY_MS; at > now - KEEP_MS; at -= DAY_MS / 2)
    claims.push(['', 0, at, 0, at]);
  return claims;
}

/** Every session that a transcript tells of, or has told of within a year. Two runs at once save the same. */
export function knownSessions(
  store: Store,
  env: Env,
  now: number,
  wantsExits: (session: string) => boolean,
): SessionCost[] {
  const keys = store.keys();
  const parts = Array.from({ length: PARTS }, (_, part) => {
    const key = keyOf('sessions', part);
    const value = keys.includes(key) ? store.get(key) : [];
    const sound = Array.isArray(value) ? value.filter(isSessionCost) : [];
    return { key, sound, isWhole: Array.isArray(value) && sound.length === value.length };
  });
  if (parts.some(({ isWhole }) => !isWhole)) noteLoss(store, env, now);
  const saved = parts.flatMap(({ sound }) => sound);
  const sessions = scanCosts(env, saved, { keepFrom: now - KEEP_MS, wantsExits });
  for (const [part, { key, sound, isWhole }] of parts.entries()) {
    const after = sessions.filter((session) => partOf(session) === part);
    if (!isWhole || after.length !== sound.length || after.some((session, at) => session !== sound[at]))
      store.set(key, after);
  }
  return sessions;
}
