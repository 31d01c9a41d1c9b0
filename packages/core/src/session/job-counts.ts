import type { Job, JobKind } from '../api/session';
import type { EventOf } from '../api/transcript';
import { added, endedWhere, isBlocking, type JobState, newJob } from './jobs';

const MAX_COUNTED = 50;

/** Known only from the host's count, because its launch is not in the part of the session that was read. */
function isCountedOnly({ backgroundId, callId }: Job): boolean {
  return backgroundId === null && callId === null;
}

function runningOfKinds(jobs: JobState[], kinds: readonly JobKind[]): JobState[] {
  return jobs.filter((job) => job.state === 'running' && kinds.includes(job.kind) && !isBlocking(job));
}

/** Makes the list agree with the host's count of one kind of job at the end of a turn. */
function recounted(
  list: JobState[],
  kinds: [JobKind, ...JobKind[]],
  count: number,
  birth: Pick<Job, 'startedAt' | 'promptedAt'>,
): JobState[] {
  const running = runningOfKinds(list, kinds);
  // A count of none is left out of the record, as it is by hosts that never count. So it ends only jobs
  // that have no id for a notification to name.
  const nameless = running.filter((job) => isCountedOnly(job) || job.backgroundId === job.callId);
  const doubtful = count > 0 ? [...new Set([...nameless, ...running])] : nameless;
  const over = doubtful.slice(0, Math.max(0, running.length - count));
  let next = endedWhere(list, (job) => over.includes(job), 'unknown', birth.startedAt);
  // The host counts a job until the model has been told of its end. Whether it counts those elsewhere is not known.
  const unreported = list.filter((job) => job.isEndQueued && !job.isPast && kinds.includes(job.kind));
  const accounted = running.length + unreported.length + runningOfKinds(list, ['remote', 'teammate']).length;
  for (let known = accounted; known < Math.min(count, MAX_COUNTED); known++) {
    next = added(next, newJob({ kind: kinds[0], ...birth }));
  }
  return next;
}

/** Only the host's own timing of a turn carries counts. They include agents that other agents have started. */
export function afterCounts(
  list: JobState[],
  end: EventOf<'turn-end'>,
  promptedAt: number | null,
): JobState[] {
  if (end.backgroundWorkflows === undefined) return list;
  const birth = { startedAt: end.at, promptedAt };
  const withAgents = recounted(list, ['agent', 'skill'], end.backgroundAgents, birth);
  return recounted(withAgents, ['workflow'], end.backgroundWorkflows, birth);
}
