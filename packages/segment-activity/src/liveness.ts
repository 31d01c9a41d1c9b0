import { type Context, type HostStatus, isFields } from '@statusline-kit/core';
import type { Job } from './jobs';

/** With no word from the host, background work is not believed to be running for longer than this. */
const UNCONFIRMED_MS = 2 * 60 * 60_000;
const STORE_KEY = 'quiet-since';

/** A background agent keeps the host `busy`, and a background shell keeps it from `idle`. */
function rulesOut({ state }: HostStatus, kind: Job['kind']): boolean {
  return state === 'idle' || (state === 'shell' && kind === 'agent');
}

/**
 * The open background jobs that are still alive. Quitting Claude Code kills them and writes nothing, so in a
 * resumed session only the host's status shows that they are gone. That is remembered, for when it is busy again.
 */
export function stillAlive(open: Job[], { host, now, sessionStore, reloadAt }: Context): Job[] {
  if (open.length === 0) return open;
  const status = host.status();
  const saved = sessionStore.get(STORE_KEY);
  const quietSince: Record<string, unknown> = isFields(saved) ? { ...saved } : {};

  return open.filter(({ kind, startedAt }) => {
    if (startedAt === null) return false;
    const hasDiedBy = (time: unknown): boolean => typeof time === 'number' && startedAt < time;
    if (hasDiedBy(quietSince[kind])) return false;
    if (status === null) {
      if (now < startedAt + UNCONFIRMED_MS) reloadAt(startedAt + UNCONFIRMED_MS);
      return now < startedAt + UNCONFIRMED_MS;
    }
    if (!rulesOut(status, kind) || !hasDiedBy(status.since ?? now)) return true;
    quietSince[kind] = status.since ?? now;
    sessionStore.set(STORE_KEY, quietSince);
    return false;
  });
}
