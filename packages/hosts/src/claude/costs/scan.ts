import { type Env, tryTo } from '@statusline-kit/core/internal';
import { type SessionFile, sessionFiles } from '../transcript/projects';
import { traceForks } from './forks';
import { readSessionCost, type SessionCost, sessionIdOf } from './session';

export interface ScanOptions {
  /** A session from before this is forgotten once its transcript is gone. */
  keepFrom: number;
  /** Whether to read all of a session's totals, and not only its last. */
  wantsExits(session: string): boolean;
}

/** A session that has moved can leave an older copy in another project's folder. */
function newestFiles(env: Env): Map<string, SessionFile> {
  const files = sessionFiles(env).sort((a, b) => a.modifiedAt - b.modifiedAt);
  return new Map(files.map((file) => [sessionIdOf(file), file]));
}

/**
 * Brings what is `known` of the sessions' costs up to date, reading only the transcripts that have changed. A session
 * whose transcript is gone or cannot be read stays as it was known.
 */
export function scanCosts(
  env: Env,
  known: readonly SessionCost[],
  { keepFrom, wantsExits }: ScanOptions,
): SessionCost[] {
  const files = newestFiles(env);
  const worthKeeping = known.filter(({ id, modifiedAt }) => files.has(id) || modifiedAt >= keepFrom);
  const sessions = new Map(worthKeeping.map((session) => [session.id, session]));
  const changed = new Set<number | null | undefined>();
  for (const [id, file] of files) {
    const before = sessions.get(id);
    if (before?.size === file.size && before.modifiedAt === file.modifiedAt) continue;
    tryTo(() => {
      const session = readSessionCost(file, before, wantsExits(id));
      sessions.set(id, session);
      if (before?.total?.startedAt !== session.total?.startedAt) changed.add(session.total?.startedAt);
    });
  }

  const families = new Map<number, SessionCost[]>();
  for (const session of sessions.values()) {
    const startedAt = session.total?.startedAt;
    if (startedAt && changed.has(startedAt))
      families.set(startedAt, [...(families.get(startedAt) ?? []), session]);
  }
  for (const family of families.values()) {
    if (family.length < 2) continue;
    for (const session of traceForks(family, files)) sessions.set(session.id, session);
  }
  return [...sessions.values()];
}
