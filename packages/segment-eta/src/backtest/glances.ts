import { JOBS } from '../history/log';
import { idOf } from '../turn/finished';
import { type Glance, replay, type Watcher } from './replay';
import { type JobWatcher, replayJobs } from './replay-jobs';
import type { Recorded } from './sessions';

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
