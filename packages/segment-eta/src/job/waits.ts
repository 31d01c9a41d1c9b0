import type { HostStatus, Session } from '@statusline-kit/core';
import { isAtWork, startOfJob } from './job';

/** A host that goes busy this close to a turn's start has not come out of a wait. */
const TURN_START_MS = 2000;

/** The waits on the person that the host's status has shown, over all the turns of one job and between them. */
export interface JobWaits {
  startedAt: number;
  /** When the job was last looked at, if the host was busy or waiting then. Otherwise 0. */
  seenAt: number;
  totalMs: number;
}

/** As for a turn, the time from the last look until a busy host's new `since` was a wait. */
export function nextJobWaits(
  saved: JobWaits | null,
  session: Session,
  status: HostStatus | null,
  now: number,
): JobWaits | null {
  const startedAt = startOfJob(session);
  if (startedAt === null) return null;
  const { seenAt, totalMs } = saved?.startedAt === startedAt ? saved : { seenAt: 0, totalMs: 0 };
  if (!isAtWork(session) || (status?.state !== 'busy' && status?.state !== 'waiting'))
    return { startedAt, seenAt: 0, totalMs };
  const { state, since } = status;
  const isNews = since !== null && seenAt > 0 && since > seenAt && since <= now;
  const hasWaited = isNews && Math.abs(since - (session.turn?.startedAt ?? 0)) > TURN_START_MS;
  const busyWaitMs = hasWaited ? since - seenAt : 0;
  const waitedMs = state === 'waiting' ? now - Math.max(startedAt, seenAt, since ?? now) : busyWaitMs;
  return { startedAt, seenAt: now, totalMs: totalMs + Math.max(0, waitedMs) };
}
