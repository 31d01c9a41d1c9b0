import { isWorking, type WholeJob } from '../job/job';
import type { Estimate, Moment } from '../model/moment';
import type { Reading } from './calm';
import { progressOf, type Work } from './progress';

function readingOf(work: Work, { remainingS, lowS, highS }: Estimate): Reading {
  const estimate = { remainingS, lowS, highS };
  return {
    workMs: work.elapsedS * 1000,
    estimate,
    progress: progressOf(work, estimate),
    totalSteps: work.steps?.total ?? 0,
  };
}

export function readingOfTurn({ elapsedS, trace, steps }: Moment, estimate: Estimate): Reading {
  return readingOf({ elapsedS, calls: trace.calls, steps }, estimate);
}

export function readingOfJob({ elapsedS, members }: WholeJob, estimate: Estimate): Reading {
  const done = members.length - members.filter(isWorking).length;
  return readingOf({ elapsedS, calls: 0, steps: { done, total: members.length } }, estimate);
}
