import type { HostStatus } from '../api/context';
import type { Session } from '../api/session';
import type { OpenCall } from './calls';
import type { SessionState } from './fold';
import type { Holds } from './holds';
import { type Evidence, idlePeriodsOf, judgeJob } from './job-verdict';
import { isBlocking } from './jobs';
import { taskListOf } from './tasks';
import { judgeTurn } from './turn-verdict';

/** A permission prompt shows in the host's status or in its transcript, if at all. */
function waitingOf(
  running: OpenCall[],
  { permissions }: Holds,
  status: HostStatus | null,
): Session['waiting'] {
  if (status?.state === 'waiting') return { for: status.waitingFor ?? null, since: status.since };
  if (status === null && permissions[0]) return { for: 'permission prompt', since: permissions[0].at };
  const question = running.find(({ kind }) => kind === 'question' || kind === 'approval');
  if (!question) return null;
  const isAnswered = status?.since != null && status.since > (question.startedAt ?? 0);
  return isAnswered ? null : { for: 'input needed', since: question.startedAt };
}

export function judgeSession(state: SessionState, evidence: Evidence): Session {
  const { now, status } = evidence;
  const { calls, holds, promptedAt } = state;
  const hasHelpers = state.jobs.list.some(
    (job) => job.canWake || (job.state === 'running' && !job.isOpenEnded && !isBlocking(job)),
  );
  const isAsking = holds.permissions.length > 0;
  const turn = state.turn && judgeTurn(state.turn, { calls, status, hasHelpers, isAsking, now });
  const isRunning = turn?.state === 'running';
  const jobs = state.jobs.list
    .filter((job) => !job.isPast)
    .map((job) => judgeJob(job, isRunning ? null : (turn?.endedAt ?? now), evidence));
  const running = isRunning ? calls.open : [];
  // Work that an idle host or a time limit ended before the person's last prompt is as much past as any other.
  const askedAt = state.askedAt ?? -Infinity;
  return {
    turn,
    promptedAt,
    waiting: waitingOf(running, holds, status),
    compacting: status === null && holds.isCompacting,
    tools: {
      running: running.map(({ id, name, target, startedAt }) => ({ id, name, target, startedAt })),
      finished: calls.finished.map((tally) => ({ ...tally })),
    },
    tasks: taskListOf(state.tasks).map((task) => ({ ...task })),
    jobs: jobs.filter((job) => (job.endedAt ?? Infinity) >= askedAt),
  };
}

/** The session that a state of `sessionReducer` stands for, at the time `now`. */
export function sessionAt(state: SessionState, now: number, status: HostStatus | null = null): Session {
  const idlePeriods = idlePeriodsOf(status, now);
  return judgeSession(state, { now, status, idlePeriods, lastWriteOf: () => null });
}
