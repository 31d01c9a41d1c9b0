import type { HostStatus } from '../api/context';
import type { Job } from '../api/session';
import { isBlocking, type JobState } from './jobs';

/** A job with no sign of life for this long reads as unknown. */
const SILENCE_MS = 2 * 60 * 60_000;
/** The host goes idle up to this long before the report of its last job is in the file. */
const REPORT_LAG_MS = 1000;

/** A time at which the host was seen with no agent at work. */
export interface Lull {
  since: number;
  hadShells: boolean;
}

/** What is known of a job from outside the session's transcript. */
export interface Witnesses {
  now: number;
  status: HostStatus | null;
  /** Oldest first. */
  lulls: Lull[];
  lastWriteOf(logId: string): number | null;
}

interface Verdict {
  job: Job;
  /** When the clock alone will change it. */
  changesAt: number | null;
}

export function lullsOf(status: HostStatus | null, now: number): Lull[] {
  const isLull = status?.state === 'idle' || status?.state === 'shell';
  return isLull ? [{ since: status.since ?? now, hadShells: status.state === 'shell' }] : [];
}

/** The first lull that the job cannot have lived through. An agent keeps the host busy, and a shell from idle. */
export function fatalLull({ aliveAt, isDetached, isOpenEnded }: JobState, lulls: Lull[]): Lull | undefined {
  if (isDetached) return undefined;
  return lulls.find(({ since, hadShells }) => since > (aliveAt ?? -Infinity) && !(isOpenEnded && hadShells));
}

function isVouchedFor(job: JobState, status: HostStatus | null, isTurnRunning: boolean): boolean {
  if (status === null || job.isDetached) return false;
  // A running turn keeps the host busy too. A shell has no other sign of life, and gets the benefit of the doubt.
  return job.isOpenEnded ? status.state !== 'idle' : status.state === 'busy' && !isTurnRunning;
}

function verdict(job: JobState, change: Partial<Job>, changesAt: number | null = null): Verdict {
  const {
    callId,
    backgroundId,
    kind,
    name,
    description,
    state,
    startedAt,
    endedAt,
    promptedAt,
    isOpenEnded,
  } = job;
  const known = {
    callId,
    backgroundId,
    kind,
    name,
    description,
    state,
    startedAt,
    endedAt,
    promptedAt,
    isOpenEnded,
  };
  return { job: { ...known, ...change }, changesAt };
}

/** Decides whether a job that the transcript leaves open still runs. `turnEndedAt` is `null` while a turn does. */
export function judgeJob(job: JobState, turnEndedAt: number | null, witnesses: Witnesses): Verdict {
  const { now, status, lulls, lastWriteOf } = witnesses;
  const { aliveAt, expiresAt, logId } = job;
  if (job.state !== 'running') return verdict(job, {});
  if (isBlocking(job))
    return verdict(job, turnEndedAt === null ? {} : { state: 'stopped', endedAt: turnEndedAt });
  if (expiresAt !== null && now >= expiresAt) return verdict(job, { state: 'stopped', endedAt: expiresAt });

  const lull = fatalLull(job, lulls)?.since;
  if (lull !== undefined) {
    const awaitsReport = (status?.startedAt ?? Infinity) < (aliveAt ?? 0) && now < lull + REPORT_LAG_MS;
    return awaitsReport
      ? verdict(job, {}, lull + REPORT_LAG_MS)
      : verdict(job, { state: 'unknown', endedAt: lull });
  }
  if (isVouchedFor(job, status, turnEndedAt === null)) return verdict(job, {}, expiresAt);

  let silentAt = (aliveAt ?? -Infinity) + SILENCE_MS;
  if (now >= silentAt && logId !== null) silentAt = (lastWriteOf(logId) ?? -Infinity) + SILENCE_MS;
  return now < silentAt
    ? verdict(job, {}, Math.min(silentAt, expiresAt ?? Infinity))
    : verdict(job, { state: 'unknown' });
}
