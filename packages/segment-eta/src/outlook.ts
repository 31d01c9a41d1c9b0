import type { Context, Session } from '@statusline-kit/core';
import type { Figures } from './data';
import { type Calm, nextCalm } from './display/calm';
import { isSaid, nextFinishing } from './display/finishing';
import { barOf } from './display/progress';
import { readingOfJob, readingOfTurn } from './display/reading';
import { consultJobs, consultTurns } from './history/consult';
import type { WholeJob } from './job/job';
import {
  type FinishingMemory,
  type JobMemory,
  jobWorthKeeping,
  type Memory,
  type TurnMemory,
  turnWorthKeeping,
} from './memory';
import { estimateJob, withinJob } from './model/job';
import type { Estimate, Moment } from './model/moment';
import type { EtaOptions } from './options';
import { nextWaits, type Waits } from './turn/waits';

/** A job that is running. */
export interface Scene {
  session: Session;
  /** Of its latest turn, which may have ended. */
  moment: Moment | null;
  /** `null` for a job of one plain turn. */
  job: WholeJob | null;
}

export interface Outlook {
  /** `null` between turns. */
  turn: (Figures & { elapsedS: number; samples: number }) | null;
  job: Figures | null;
  finishing: boolean;
  memory: Omit<Memory, 'jobWaits'>;
}

interface WatchedTurn {
  moment: Moment;
  waits: Waits;
  memory: TurnMemory | null;
}

export const tenths = (seconds: number): number => Math.round(seconds * 10) / 10;

function figuresOf({ remainingS, lowS, highS }: Estimate, calm: Calm, isNearEnd: boolean): Figures {
  return {
    progress: barOf(calm.progress, isNearEnd),
    remainingS: tenths(remainingS),
    lowS: tenths(lowS),
    highS: tenths(highS),
    shown: calm.shown,
  };
}

/** The running turn, less the waits that only the host's status shows. */
function watchTurn({ host, now }: Context, seen: Moment, saved: Memory): WatchedTurn {
  const memory = saved.turn?.startedAt === seen.trace.startedAt ? saved.turn : null;
  const waits = nextWaits(memory?.waits ?? null, seen.trace.clock, host.status(), now);
  const elapsedS = Math.max(0, tenths(seen.elapsedS - waits.totalMs / 1000));
  const silenceS = Math.max(0, Math.min(seen.silenceS, (now - waits.endedAt) / 1000));
  return { moment: { ...seen, elapsedS, silenceS }, waits, memory };
}

function nextTurnMemory({ moment, waits, memory }: WatchedTurn, estimate: Estimate): TurnMemory {
  const calm = nextCalm(memory?.calm, readingOfTurn(moment, estimate));
  return turnWorthKeeping(memory, { startedAt: moment.trace.startedAt, waits, calm });
}

/** A job goes on from what was last drawn for it, which until it had a worker was its first turn. */
function nextJobMemory(saved: Memory, job: WholeJob, estimate: Estimate, now: number): JobMemory {
  const memory = saved.job && saved.job.drawnAt >= job.startedAt ? saved.job : null;
  const firstTurn = saved.turn?.startedAt === job.startedAt ? saved.turn : null;
  const calm = nextCalm((memory ?? firstTurn)?.calm, readingOfJob(job, estimate));
  return jobWorthKeeping(memory, { drawnAt: now, calm });
}

/** A new job, or a new worker, overrules at once what was said before. */
function nextFinishingMemory(
  saved: Memory,
  { session, job }: Scene,
  soon: number,
  now: number,
): FinishingMemory | null {
  const [startedAt, workers] = [job?.startedAt ?? session.turn?.startedAt ?? 0, job?.members.length ?? 0];
  const { finishing } = saved;
  const memory = finishing?.startedAt === startedAt && finishing.workers === workers ? finishing : null;
  const seenAt = Math.max(startedAt, saved.turn?.waits.seenAt ?? 0, saved.job?.drawnAt ?? 0);
  const next = nextFinishing(memory, { soon, now, seenAt });
  return next === memory ? memory : next && { ...next, startedAt, workers };
}

/** Estimates the time left of the turn and of the job, and moves what is shown of each towards that. */
export async function outlookOf(context: Context<EtaOptions>, scene: Scene, saved: Memory): Promise<Outlook> {
  const { now } = context;
  const { session, moment, job } = scene;
  const watched = moment && session.turn?.state === 'running' ? watchTurn(context, moment, saved) : null;
  // With no worker left, the job's figure tends to the turn's, also in the moment before a report wakes the next.
  const latest = watched?.moment ?? (moment?.hasWorkers ? null : moment);
  const ofTurn = latest && (await consultTurns(context, latest));
  const ofJob = job && estimateJob(job, await consultJobs(context, job), ofTurn?.forecast ?? null, now);

  const isHeldUp = session.waiting !== null || session.compacting;
  const soon = (ofJob ?? ofTurn?.forecast)?.soon ?? 0;
  const finishing = isHeldUp ? saved.finishing : nextFinishingMemory(saved, scene, soon, now);
  // A wait takes the word away, and leaves the bar where it is.
  const isNearEnd = isSaid(finishing);

  const outlook: Outlook = {
    turn: null,
    job: null,
    finishing: isNearEnd && !isHeldUp,
    memory: { ...saved, job: null, finishing },
  };
  if (watched && ofTurn) {
    const estimate = ofJob ? withinJob(ofTurn.forecast, ofJob) : ofTurn.forecast;
    outlook.memory.turn = nextTurnMemory(watched, estimate);
    outlook.job = figuresOf(estimate, outlook.memory.turn.calm, isNearEnd);
    outlook.turn = { ...outlook.job, elapsedS: watched.moment.elapsedS, samples: ofTurn.samples };
  }
  if (job && ofJob) {
    outlook.memory.job = nextJobMemory(saved, job, ofJob, now);
    outlook.job = figuresOf(ofJob, outlook.memory.job.calm, isNearEnd);
  }
  return outlook;
}
