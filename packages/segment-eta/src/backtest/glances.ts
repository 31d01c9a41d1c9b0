import { JOBS } from '../history/log';
import { jobLengthsOf } from '../history/summary';
import { isWorking } from '../job/job';
import type { Evidence } from '../model/estimate';
import { estimateByElapsed, jobEvidenceOf } from '../model/job';
import { idOf } from '../turn/finished';
import { type Glance, replay, type Watcher } from './replay';
import { type JobWatcher, replayJobs } from './replay-jobs';
import type { Guess } from './scores';
import { finishedBefore, type Recorded } from './sessions';

export const GLANCE_S = 20;

/** The glances at each of a session's own turns. Those that it repeats from another session are left out. */
export function glancesAtTurns<T>(
  { session, turns }: Recorded,
  look: Watcher<T>['look'],
  everyS = GLANCE_S,
): Glance<T>[][] {
  const unseen = new Set(turns.map(idOf));
  const all: Glance<T>[][] = [];
  replay(session, {
    everyS,
    look,
    onTurn: (turn, glances) => unseen.delete(idOf(turn)) && all.push(glances),
  });
  return all;
}

/** The same for its jobs. */
export function glancesAtJobs<T>(
  { session, jobs }: Recorded,
  look: JobWatcher<T>['look'],
  everyS = GLANCE_S,
): Glance<T>[][] {
  const unseen = new Set(jobs.map(JOBS.idOf));
  const all: Glance<T>[][] = [];
  if (jobs.length > 0)
    replayJobs(session, {
      everyS,
      look,
      onJob: (job, glances) => unseen.delete(JOBS.idOf(job)) && all.push(glances),
    });
  return all;
}

export interface SeenOfJob {
  evidence: Evidence;
  /** The guess from the elapsed time alone. */
  elapsed: Guess;
}

/**
 * The glances while a worker runs, job by job. Jobs are few, so those of every session are replayed, each knowing the
 * jobs that were over when its session began.
 */
export function glancesAtWorkers(sessions: readonly Recorded[]): Glance<SeenOfJob>[][] {
  return sessions
    .filter(({ jobs }) => jobs.length > 0)
    .flatMap((recorded) => {
      const lengths = jobLengthsOf(finishedBefore(recorded, sessions).jobs);
      return glancesAtJobs(recorded, ({ job }) => ({
        isScored: job.members.some(isWorking),
        evidence: jobEvidenceOf(job, lengths[job.crew] ?? null),
        elapsed: estimateByElapsed(job.elapsedS),
      }));
    })
    .map((glances) => glances.filter(({ seen }) => seen.isScored))
    .filter((glances) => glances.length > 0);
}
