import type { Store } from '../api/context';
import { isFields } from '../api/fields';
import type { Session } from '../api/session';
import type { Reduced, Reducer, Turn } from '../api/transcript';
import type { HostWindow } from '../host';
import { isUnderWay, summaryRequestReducer } from './compacting';
import { type SessionState, sessionReducer } from './fold';
import { type IdlePeriod, idlePeriodsOf, idlePeriodThatEnded } from './job-verdict';
import type { JobState } from './jobs';
import { judgeSession } from './verdict';

const IDLE_PERIODS_KEY = 'lulls';
const MAX_IDLE_PERIODS = 100;

/** The same fold from the latest turn's start, which is found at once in a file of any size. */
const latestTurnReducer: Reducer<SessionState> = { ...sessionReducer, name: 'latest-turn', scope: 'turn' };

export interface SessionSources {
  /** Folds the session's transcript, or `file`. */
  reduce<State>(reducer: Reducer<State>, file?: string): Promise<Reduced<State>>;
  window: HostWindow;
  /** For this session alone. */
  store: Store;
  now: number;
}

/** What every segment of one frame is told. */
export interface SessionNow {
  session: Reduced<Session>;
  turn: Reduced<Turn | null>;
}

function savedIdlePeriods(store: Store): IdlePeriod[] {
  const saved = store.get(IDLE_PERIODS_KEY);
  return (Array.isArray(saved) ? saved.filter(isFields) : []).flatMap(({ since, hadShells }) =>
    typeof since === 'number' ? [{ since, hadShells: hadShells === true }] : [],
  );
}

/**
 * Quitting kills all jobs, and a shell can be stopped from a menu; either may leave no record. So the period that
 * proves a job gone is remembered, for when the host is busy again. `open` is `null` while the jobs are unknown.
 */
function rememberIdlePeriods(store: Store, current: IdlePeriod[], open: JobState[] | null): IdlePeriod[] {
  if (open?.length === 0) return [];
  const saved = savedIdlePeriods(store);
  const all = [...saved, ...current.filter(({ since }) => since !== saved.at(-1)?.since)];
  const idlePeriods = open
    ? all.filter((period) => open.some((job) => idlePeriodThatEnded(job, all) === period))
    : all;
  if (idlePeriods.some((period) => !saved.includes(period)))
    store.set(IDLE_PERIODS_KEY, idlePeriods.slice(-MAX_IDLE_PERIODS));
  return idlePeriods;
}

export async function readSession({ reduce, window, store, now }: SessionSources): Promise<SessionNow> {
  const whole = await reduce(sessionReducer);
  const { state, partial } = whole.partial ? await reduce(latestTurnReducer) : whole;
  const status = window.host.status();
  const open = whole.partial ? null : state.jobs.list.filter((job) => job.state === 'running');
  // A fold that has yet to reach the end of the file shows the past, not the present.
  const session = judgeSession(partial ? sessionReducer.initial() : state, {
    now,
    status,
    idlePeriods: rememberIdlePeriods(store, idlePeriodsOf(status, now), open),
    lastWriteOf: window.lastWriteOf,
  });
  const sideCalls = status?.state === 'busy' && window.sideCallsFile();
  if (status && sideCalls) {
    const request = await reduce(summaryRequestReducer, sideCalls);
    session.compacting = !request.partial && isUnderWay(request.state.sentAt, status);
  }
  session.tasks = window.tasks(session.tasks, state.tasks);
  return { session: { state: session, partial: whole.partial }, turn: { state: session.turn, partial } };
}

/** Whether the clock alone can change the answer: running work can fall silent, and be taken for ended. */
export function followsClock({ turn, jobs }: Session): boolean {
  return turn?.state === 'running' || jobs.some(({ state }) => state === 'running');
}
