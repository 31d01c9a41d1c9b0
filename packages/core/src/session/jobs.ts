import type { Job } from '../api/session';
import { captionOf } from './caption';

/** Ended jobs are kept because a message can resume them. They are the first to make room. */
const MAX_JOBS = 100;

/** The status of an end that only says that the host no longer knows the job. */
export const NOT_FOUND = 'not-found';

/** A job as the transcript alone shows it. */
export interface JobState extends Job {
  /** The latest sign of life. */
  aliveAt: number | null;
  /** When it was last given work. */
  orderedAt: number | null;
  logId: string | null;
  isDetached: boolean;
  /** When the host will end it. */
  expiresAt: number | null;
  /** Its end has been queued for the model, and will be reported once more, even if it is resumed first. */
  isEndQueued: boolean;
  /** A teammate that has not shut down. */
  canWake: boolean;
  /** It ended before the person's last prompt. */
  isPast: boolean;
}

type Birth = Pick<Job, 'kind' | 'startedAt' | 'promptedAt'> & Partial<JobState>;

export function newJob(birth: Birth): JobState {
  return {
    callId: null,
    backgroundId: null,
    name: null,
    description: null,
    state: 'running',
    endedAt: null,
    isOpenEnded: birth.kind === 'shell' || birth.kind === 'monitor',
    aliveAt: birth.startedAt,
    orderedAt: birth.startedAt,
    logId: null,
    isDetached: false,
    expiresAt: null,
    isEndQueued: false,
    canWake: birth.kind === 'teammate',
    isPast: false,
    ...birth,
  };
}

export function added(jobs: JobState[], job: JobState): JobState[] {
  if (jobs.length < MAX_JOBS) return [...jobs, job];
  const spare = jobs.find(({ state, canWake }) => state !== 'running' && !canWake) ?? jobs[0];
  return [...jobs.filter((other) => other !== spare), job];
}

export function changed(jobs: JobState[], job: JobState, change: Partial<JobState>): JobState[] {
  return jobs.map((other) => (other === job ? { ...job, ...change } : other));
}

/** A job goes by its id, by the id of its transcript, and by `name@team` if it is a teammate. */
export function jobNamed(jobs: JobState[], id: string): JobState | undefined {
  const name = captionOf(id.split('@', 1)[0]);
  return name === null ? undefined : jobs.findLast((job) => job.backgroundId === name || job.logId === name);
}

export function outcomeOf(status: string): Job['state'] {
  if (status === 'completed') return 'done';
  if (status === 'failed' || status === 'error') return 'failed';
  return ['killed', 'stopped', 'cancelled'].includes(status) ? 'stopped' : 'unknown';
}

/** The first word on how a job ended stands. */
export function ended(job: JobState, state: Job['state'], at: number | null): JobState {
  return job.state === 'running' || job.state === 'unknown'
    ? { ...job, state, endedAt: job.endedAt ?? at }
    : job;
}

export function endedWhere(
  jobs: JobState[],
  isOver: (job: JobState) => boolean,
  state: Job['state'],
  at: number | null,
): JobState[] {
  const isEnding = (job: JobState): boolean => job.state === 'running' && isOver(job);
  return jobs.some(isEnding) ? jobs.map((job) => (isEnding(job) ? ended(job, state, at) : job)) : jobs;
}

/** An agent whose call waits for it. */
export function isBlocking({ backgroundId, callId }: Job): boolean {
  return backgroundId === null && callId !== null;
}
