import { add, JOBS, oldestFirst, TURNS } from '../history/log';
import { type Finished, finishedIn, type Session } from '../history/read';
import type { FinishedJob } from '../job/finished';
import { type FinishedTurn, idOf } from '../turn/finished';

const LEARN_SHARE = 0.7;

/** A session, with what ran to its end in it. */
export interface Recorded extends Finished {
  session: Session;
}

export function recordOf(session: Session): Recorded {
  const { turns, jobs } = finishedIn(session);
  const longest = new Map<string, FinishedJob>();
  for (const job of jobs) add(JOBS, longest, job);
  return { session, turns, jobs: [...longest.values()] };
}

/** Oldest first, each with only the turns and jobs that no earlier one holds: a fork repeats its parent's. */
function inOrder(sessions: readonly Recorded[]): Recorded[] {
  const start = ({ turns }: Recorded, index: number): number => turns.at(index)?.startedAt ?? 0;
  const [seenTurns, seenJobs] = [new Map<string, FinishedTurn>(), new Map<string, FinishedJob>()];
  return sessions
    .toSorted((a, b) => start(a, 0) - start(b, 0) || start(a, -1) - start(b, -1))
    .map(({ session, turns, jobs }) => ({
      session,
      turns: turns.filter((turn) => !seenTurns.has(idOf(turn)) && add(TURNS, seenTurns, turn)),
      jobs: jobs.filter((job) => !seenJobs.has(JOBS.idOf(job)) && add(JOBS, seenJobs, job)),
    }))
    .filter(({ turns }) => turns.length > 0)
    .sort((a, b) => start(a, 0) - start(b, 0));
}

/** The first 70% of the sessions that have a finished turn, and the rest. */
export function learnedAndLater(sessions: readonly Recorded[]): { learned: Recorded[]; later: Recorded[] } {
  const ordered = inOrder(sessions);
  const cut = Math.floor(ordered.length * LEARN_SHARE + 1e-9);
  return { learned: ordered.slice(0, cut), later: ordered.slice(cut) };
}

/** What `sessions` had finished when `recorded` began, oldest first. */
export function finishedBefore(recorded: Recorded, sessions: readonly Recorded[]): Finished {
  const began = recorded.turns[0]?.startedAt ?? 0;
  const isOver = ({ startedAt, workS }: FinishedTurn | FinishedJob): boolean =>
    startedAt < began && startedAt + workS * 1000 <= began;
  return {
    turns: oldestFirst(sessions.flatMap(({ turns }) => turns.filter(isOver))),
    jobs: oldestFirst(sessions.flatMap(({ jobs }) => jobs.filter(isOver))),
  };
}
