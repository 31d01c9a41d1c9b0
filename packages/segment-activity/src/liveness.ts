import { type Context, isFields } from '@statusline-kit/core';
import type { Job } from './jobs';

/** With no word from the host, background work is not believed to be running for longer than this. */
const UNCONFIRMED_MS = 2 * 60 * 60_000;
const STORE_KEY = 'quiet-at';

/** Claude Code 2.1.147 reports `idle` while a background shell runs. 2.1.358 is the first known to report `shell`. */
function reportsShells(version: string | null): boolean {
  const [major = 0, minor = 0, patch = 0] = (version ?? '')
    .split('.')
    .map((part) => Number.parseInt(part, 10));
  return (major - 2 || minor - 1 || patch - 358) >= 0;
}

/**
 * The open background jobs that are still alive. Quitting Claude Code kills them and writes nothing, so in a
 * resumed session only the host's status shows that they are gone. That is remembered, for when it is busy again.
 */
export function stillAlive(open: Job[], { host, input, now, sessionStore, reloadAt }: Context): Job[] {
  if (open.length === 0) return open;
  const status = host.status();
  const saved = sessionStore.get(STORE_KEY);
  const quietAt = isFields(saved) ? { ...saved } : {};
  const isWatched = { agent: status !== null, shell: status !== null && reportsShells(input.version) };
  const isQuiet = {
    agent: status?.state === 'idle' || status?.state === 'shell',
    shell: status?.state === 'idle',
  };

  const alive = open.filter(({ kind, startedAt }) => {
    if (startedAt === null) return false;
    if (isWatched[kind] && isQuiet[kind] && status?.since) quietAt[kind] = status.since;
    const lastQuiet = quietAt[kind];
    if (typeof lastQuiet === 'number' && startedAt < lastQuiet) return false;
    if (isWatched[kind]) return true;
    if (now >= startedAt + UNCONFIRMED_MS) return false;
    reloadAt(startedAt + UNCONFIRMED_MS);
    return true;
  });
  if (alive.length < open.length) sessionStore.set(STORE_KEY, quietAt);
  return alive;
}
