import type { Session } from '@statusline-kit/core';
import type { Conversation } from '../turn/conversation';
import { finishedTurn } from '../turn/finished';
import { type Crew, jobOf } from './job';

/** A longer one had a night or a closed laptop in it. */
const LONGEST_JOB_S = 8 * 3600;

/** A job with a crew, all of which ran to its end. */
export interface FinishedJob {
  startedAt: number;
  endedAt: number;
  workS: number;
  crew: Crew;
  skill: string | null;
}

/** The job as history keeps it, if it were to end here. `null` when that would not give its true length. */
export function finishedJob(conversation: Conversation, session: Session, waitedMs = 0): FinishedJob | null {
  const { trace } = conversation;
  if (!trace || !finishedTurn(trace)) return null;
  const job = jobOf(conversation, session, { turnEndedAt: trace.clock.at, now: trace.clock.at, waitedMs });
  if (!job || job.elapsedS > LONGEST_JOB_S) return null;
  const { startedAt, endedAt, elapsedS, crew, skill, members } = job;
  const isWhole = members.every(({ state }) => state === 'done' || state === 'failed');
  return isWhole && endedAt !== null ? { startedAt, endedAt, workS: elapsedS, crew, skill } : null;
}
