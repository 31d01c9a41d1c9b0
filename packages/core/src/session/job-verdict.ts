import type { HostStatus } from '../api/context';
import type { Job } from '../api/session';
import { isBlocking, type JobState } from './jobs';

/** A job with no sign of life for this long reads as unknown. */
const SILENCE_MS = 2 * 60 * 60_000;
/** The host goes idle up to this long before the report of its last job is in the file. */
const REPORT_LAG_MS = 1000;
const RUNNING = { state: 'running', endedAt: null } as const;

/** A time at which the host was seen with no agent at work. */
export interface IdlePeriod {
  since: number;
  hadShells: boolean;
}

/** What is known of a job from outside the session's transcript. */
export interface Evidence {
  now: number;
  status: HostStatus | null;
  /** Oldest first. */
  idlePeriods: IdlePeriod[];
  lastWriteOf(logId: string): number | null;
}

export function idlePeriodsOf(status: HostStatus | null, now: number): IdlePeriod[] {
  const isIdle = status?.state === 'idle' || status?.state === 'shell';
  return isIdle ? [{ since: status.since ?? now, hadShells: status.state === 'shell' }] : [];
}

/** The first idle period that proves the job gone: a running agent keeps the host busy, and a shell keeps it from idle. */
export function idlePeriodThatEnded(
  { aliveAt, isDetached, isOpenEnded }: JobState,
  idlePeriods: IdlePeriod[],
): IdlePeriod | undefined {
  if (isDetached) return undefined;
  return idlePeriods.find(
    ({ since, hadShells }) => since > (aliveAt ?? -Infinity) && !(isOpenEnded && hadShells),
  );
}

function isVouchedFor(job: JobState, status: HostStatus | null, isTurnRunning: boolean): boolean {
  if (status === null || job.isDetached) return false;
  // A running turn keeps the host busy too. A shell has no other sign of life, and gets the benefit of the doubt.
  return job.isOpenEnded ? status.state !== 'idle' : status.state === 'busy' && !isTurnRunning;
}

function isSilent({ aliveAt, logId }: JobState, { now, lastWriteOf }: Evidence): boolean {
  const isRecent = (time: number | null): boolean => time !== null && now - time < SILENCE_MS;
  return !isRecent(aliveAt) && (logId === null || !isRecent(lastWriteOf(logId)));
}

/** What has become of a job that the transcript leaves open. */
function fateOf(
  job: JobState,
  turnEndedAt: number | null,
  evidence: Evidence,
): Pick<Job, 'state' | 'endedAt'> {
  const { now, status, idlePeriods } = evidence;
  const { aliveAt, expiresAt } = job;
  if (isBlocking(job)) return turnEndedAt === null ? RUNNING : { state: 'stopped', endedAt: turnEndedAt };
  if (expiresAt !== null && now >= expiresAt) return { state: 'stopped', endedAt: expiresAt };
  const period = idlePeriodThatEnded(job, idlePeriods);
  if (period) {
    // Only the process that launched a job can report on it.
    const awaitsReport =
      (status?.startedAt ?? Infinity) < (aliveAt ?? 0) && now < period.since + REPORT_LAG_MS;
    return awaitsReport ? RUNNING : { state: 'unknown', endedAt: period.since };
  }
  const isAlive = isVouchedFor(job, status, turnEndedAt === null) || !isSilent(job, evidence);
  return isAlive ? RUNNING : { state: 'unknown', endedAt: null };
}

/** An end in the transcript wins. `turnEndedAt` is `null` while a turn runs. */
export function judgeJob(job: JobState, turnEndedAt: number | null, evidence: Evidence): Job {
  const { callId, backgroundId, kind, name, description, startedAt, promptedAt, isOpenEnded } = job;
  const { state, endedAt } = job.state === 'running' ? fateOf(job, turnEndedAt, evidence) : job;
  return {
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
}
