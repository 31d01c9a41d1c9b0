import type { Reducer, TranscriptEvent } from '../api/transcript';
import { type Calls, loseCalls, NO_CALLS, stepCalls } from './calls';
import { type Holds, NO_HOLDS, stepHolds } from './holds';
import { endBlockingJobs, type Jobs, jobsForNewPrompt, NO_JOBS, stepJobs } from './job-steps';
import { isBlocking } from './jobs';
import { quotesOf } from './quotes';
import { NO_TASKS, settleTasks, stepTasks, type Tasks, tasksForNewTurn } from './tasks';
import { stepTurn, type TurnState } from './turn';

/** A job's report reaches the model within this time of its end, or of the end of the turn that held it up. */
const REPORT_MS = 2 * 60_000;

/** What the transcript alone says of a session. Read it with `sessionAt`: its fields may change in any version. */
export interface SessionState {
  turn: TurnState | null;
  promptedAt: number | null;
  /** When the person last wrote a prompt. */
  askedAt: number | null;
  calls: Calls;
  tasks: Tasks;
  jobs: Jobs;
  holds: Holds;
}

/** Whether a turn that no person started belongs to work that was handed over earlier. */
function carriesOn({ jobs }: SessionState, { origin, startedAt }: TurnState): boolean {
  if (origin === 'human') return false;
  return jobs.list.some((job) => {
    if (job.isOpenEnded || job.isPast || isBlocking(job)) return false;
    if (job.state === 'running' || job.isEndQueued || (origin === 'teammate' && job.canWake)) return true;
    return job.endedAt !== null && startedAt !== null && startedAt - job.endedAt < REPORT_MS;
  });
}

function beginTurn(state: SessionState, turn: TurnState): SessionState {
  const jobs = endBlockingJobs(state.jobs, NO_CALLS, 'unknown', state.turn?.activeAt ?? turn.startedAt);
  return {
    turn,
    promptedAt: (carriesOn(state, turn) ? state.promptedAt : null) ?? turn.startedAt,
    askedAt: turn.origin === 'human' ? turn.startedAt : state.askedAt,
    calls: NO_CALLS,
    tasks: tasksForNewTurn(state.tasks),
    jobs: turn.origin === 'human' ? jobsForNewPrompt(jobs) : jobs,
    // Nobody can type a prompt while a permission prompt is open.
    holds: turn.origin === 'human' ? NO_HOLDS : state.holds,
  };
}

function step(previous: SessionState, event: TranscriptEvent): SessionState {
  if (event.isSubagent) return previous;
  const turn = stepTurn(previous.turn, event);
  const state = turn && turn.number !== previous.turn?.number ? beginTurn(previous, turn) : previous;
  const isOver = turn?.phase === 'ended';
  const calls = isOver ? loseCalls(stepCalls(state.calls, event)) : stepCalls(state.calls, event);
  const asked = stepTasks(state.tasks, event, calls);
  const tasks = calls === state.calls ? asked : settleTasks(asked, calls, event.at);
  let jobs = stepJobs(state.jobs, event, state);
  if (calls.open !== state.calls.open) {
    jobs = endBlockingJobs(jobs, calls, isOver && turn.outcome !== 'done' ? 'stopped' : 'unknown', event.at);
  }
  return { ...state, turn, calls, tasks, jobs, holds: stepHolds(state.holds, event) };
}

/**
 * The fold behind `transcript.session()`, for replaying a transcript. Its step changes nothing that it is given.
 *
 * @example
 * const state = events.reduce(sessionReducer.step, sessionReducer.initial());
 * const { turn, jobs } = sessionAt(state, Date.now());
 */
export const sessionReducer: Reducer<SessionState> = {
  name: 'session',
  version: 4,
  scope: 'session',
  initial: () => ({
    turn: null,
    promptedAt: null,
    askedAt: null,
    calls: NO_CALLS,
    tasks: NO_TASKS,
    jobs: NO_JOBS,
    holds: NO_HOLDS,
  }),
  step,
  quotes: quotesOf,
};
