import type { Env, Files, Host, Store } from '../api/context';
import type { Session } from '../api/session';
import type { Reduced, Reducer, Turn } from '../api/transcript';
import type { Derive } from '../state/derive';
import { lastWriteOf } from '../transcript/subagents';
import { fieldsOf } from '../transcript/values';
import { isUnderWay, sideCallsFileOf, summaryRequestReducer } from './compacting';
import { type SessionState, sessionReducer } from './fold';
import { fatalLull, type Lull, lullsOf } from './job-verdict';
import type { JobState } from './jobs';
import { sharedTasks } from './shared-tasks';
import { judgeSession } from './verdict';

const LULLS_KEY = 'lulls';
const MAX_LULLS = 100;

/** The same fold from the latest turn's start, which is found at once in a file of any size. */
const latestTurnReducer: Reducer<SessionState> = { ...sessionReducer, name: 'latest-turn', scope: 'turn' };

export interface Sources {
  /** Folds the session's transcript, or `file`. */
  reduce<State>(reducer: Reducer<State>, file?: string): Promise<Reduced<State>>;
  path: string | null;
  files: Files;
  derive: Derive;
  env: Env;
  host: Host;
  /** For this session alone. */
  store: Store;
  now: number;
}

/** What every segment of one frame is told. */
export interface Reading {
  session: Reduced<Session>;
  turn: Reduced<Turn | null>;
}

function savedLulls(store: Store): Lull[] {
  const saved = store.get(LULLS_KEY);
  return (Array.isArray(saved) ? saved.map(fieldsOf) : []).flatMap(({ since, hadShells }) =>
    typeof since === 'number' ? [{ since, hadShells: hadShells === true }] : [],
  );
}

/**
 * Quitting kills all jobs, and a shell can be stopped from a menu; either may leave no record. So the lull that
 * proves a job gone is remembered, for when the host is busy again. `open` is `null` while the jobs are unknown.
 */
function rememberLulls(store: Store, current: Lull[], open: JobState[] | null): Lull[] {
  if (open?.length === 0) return [];
  const saved = savedLulls(store);
  const all = [...saved, ...current.filter(({ since }) => since !== saved.at(-1)?.since)];
  const lulls = open ? all.filter((lull) => open.some((job) => fatalLull(job, all) === lull)) : all;
  if (lulls.some((lull) => !saved.includes(lull))) store.set(LULLS_KEY, lulls.slice(-MAX_LULLS));
  return lulls;
}

export async function readSession(sources: Sources): Promise<Reading> {
  const { reduce, path, files, derive, env, host, store, now } = sources;
  const whole = await reduce(sessionReducer);
  const { state, partial } = whole.partial ? await reduce(latestTurnReducer) : whole;
  const status = host.status();
  const open = whole.partial ? null : state.jobs.list.filter((job) => job.state === 'running');
  // A fold that has yet to reach the end of the file shows the past, not the present.
  const session = judgeSession(partial ? sessionReducer.initial() : state, {
    now,
    status,
    lulls: rememberLulls(store, lullsOf(status, now), open),
    lastWriteOf: (logId) => (path === null ? null : lastWriteOf(path, logId, files)),
  });
  if (status?.state === 'busy' && path !== null) {
    const request = await reduce(summaryRequestReducer, sideCallsFileOf(path));
    session.compacting = !request.partial && isUnderWay(request.state.sentAt, status);
  }
  const { isShared, team } = state.tasks;
  // A list that the user has named may be shared with other sessions from the start.
  const named = env.CLAUDE_CODE_TASK_LIST_ID || null;
  if ((isShared || named !== null) && path !== null) {
    session.tasks = sharedTasks(
      session.tasks,
      { configDir: host.configDir, path, name: named ?? team },
      derive,
    );
  }
  return {
    session: { state: session, partial: whole.partial },
    turn: { state: session.turn, partial },
  };
}
