import { sessionAt } from '@statusline-kit/core';
import type { Session } from '../history/read';
import { type FinishedJob, finishedJob } from '../job/finished';
import { isAtWork, jobOf, startOfJob, type WholeJob } from '../job/job';
import { type Moment, momentAt } from '../model/moment';
import { conversationReducer } from '../turn/conversation';
import { asWritten } from './as-written';
import type { Glance } from './replay';

/** One look at a job that has, or has had, workers. */
export interface JobMoment {
  job: WholeJob;
  now: number;
  /** `null` between its turns. */
  turn: Moment | null;
}

export interface JobWatcher<T> {
  /** The wall time between glances. */
  everyS: number;
  /** Must not keep `moment`, which changes as the replay goes on. */
  look(moment: JobMoment): T;
  onJob(job: FinishedJob, glances: Glance<T>[]): void;
}

interface Seen<T> {
  now: number;
  startedAt: number;
  elapsedS: number;
  idleMs: number;
  seen: T;
}

/** The wall time until the job's end, less the waits on the person and the idle time that were still to come. */
function truthOf(glance: Seen<unknown>, job: FinishedJob, idleMs: number): number {
  const { now, startedAt, elapsedS } = glance;
  const waitedS = (now - startedAt) / 1000 - elapsedS;
  const laterWaitsS = (job.endedAt - job.startedAt) / 1000 - job.workS - waitedS;
  return (job.endedAt - now - (idleMs - glance.idleMs)) / 1000 - Math.max(0, laterWaitsS);
}

/** Plays a session back, and looks at each job from its first worker on, knowing only what was written by then. */
export function replayJobs<T>(session: Session, { everyS, look, onJob }: JobWatcher<T>): void {
  const conversation = conversationReducer.initial();
  const everyMs = everyS * 1000;
  let glances: Seen<T>[] = [];
  let watchedUntil: number | null = null;
  /** The time in which nothing ran. A job that is taken up again has some, and what follows its end is not counted. */
  const idle = { totalMs: 0, byLastWorkMs: 0 };
  /** A worker or a turn fell silent for too long, so nobody knows how much of the job was work. */
  let isUnknown = false;

  function watchUntil(time: number): void {
    const from = watchedUntil ?? time;
    watchedUntil = Math.max(from, time);
    for (let now = Math.ceil(from / everyMs) * everyMs; now < time; now += everyMs) {
      const state = sessionAt(conversation.session, now);
      isUnknown ||=
        glances.length > 0 && state.jobs.some((each) => each.state === 'unknown' && !each.isOpenEnded);
      const isInTurn = state.turn?.state === 'running';
      const turnEndedAt = isInTurn ? null : (state.turn?.endedAt ?? now);
      const job = isAtWork(state) && jobOf(conversation, state, { turnEndedAt, now, waitedMs: 0 });
      if (!job) {
        idle.totalMs += Math.ceil((time - now) / everyMs) * everyMs;
        return;
      }
      idle.byLastWorkMs = idle.totalMs;
      const seen = look({ job, now, turn: isInTurn ? momentAt(conversation, state, now) : null });
      glances.push({ now, startedAt: job.startedAt, elapsedS: job.elapsedS, idleMs: idle.totalMs, seen });
    }
  }

  function close(job: FinishedJob | null | undefined): void {
    if (job && !isUnknown) {
      const judged = glances.map((glance) => ({
        ...glance,
        truthS: truthOf(glance, job, idle.byLastWorkMs),
      }));
      onJob(
        job,
        judged.filter(({ truthS }) => truthS > 0),
      );
    }
    glances = [];
    isUnknown = false;
  }

  asWritten(session, (event, writtenAt) => {
    if (writtenAt !== null) watchUntil(writtenAt);
    const previous = conversation.trace;
    const { trace, earlierJobs } = conversationReducer.step(conversation, event);
    if (trace === previous) return;
    isUnknown ||= glances.length > 0 && previous?.clock.stalled === true;
    const [job] = earlierJobs.splice(0);
    const startedAt = trace?.startedAt ?? 0;
    // A turn that takes in a report, or is asked for while workers run, goes on with the same job.
    const goesOn = (startOfJob(sessionAt(conversation.session, startedAt)) ?? startedAt) < startedAt;
    if (!goesOn) close(job);
  });
  close(finishedJob(conversation, sessionAt(conversation.session, conversation.trace?.clock.at ?? 0)));
}
