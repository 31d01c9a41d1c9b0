import {
  type Context,
  defineSegment,
  type HostStatus,
  type Session,
  type WindowSummary,
} from '@statusline-kit/core';
import { contextBar } from '@statusline-kit/segment-context-bar';
import { eta } from '@statusline-kit/segment-eta';

export type EtaData = NonNullable<Awaited<ReturnType<NonNullable<typeof eta.definition.load>>>>;
type Activity = Pick<WindowSummary, 'state' | 'waitingFor' | 'progress' | 'remainingS'> & {
  since: number | null;
};

/** What a window is doing. */
export interface WindowActivity extends Activity, Pick<WindowSummary, 'contextPercent'> {
  status: HostStatus | null;
  /** Why it `failed`. */
  failure: string | null;
  eta: EtaData | null;
  /** `null` before the first prompt, while a long transcript is being read, and for a wait with no work behind it. */
  job: {
    startedAt: number;
    /** When its latest turn ended. */
    turnEndedAt: number | null;
    /** Agents that end wake a turn to take in their reports, so it can look done for a moment when it is not. */
    hasCrew: boolean;
  } | null;
}

function activityOf(
  data: EtaData | null,
  { waiting, turn, compacting }: Session,
  status: HostStatus | null,
): Activity {
  const job = data?.job;
  const isRunning = job?.state === 'running';
  const estimate = isRunning
    ? { progress: job.progress, remainingS: job.remainingS }
    : { progress: null, remainingS: null };
  if (waiting) return { ...estimate, state: 'waiting', waitingFor: waiting.for, since: waiting.since };
  const other = { ...estimate, waitingFor: null };
  if (isRunning) return { ...other, state: 'working', since: job.startedAt };
  const endedAt = job?.endedAt ?? null;
  // A compaction, or a prompt that has yet to reach the transcript.
  if (compacting || (status?.state === 'busy' && (endedAt === null || data?.busy)))
    return { ...other, state: 'working', since: status?.since ?? null };
  if (turn?.failure) return { ...other, state: 'failed', since: endedAt ?? turn.endedAt };
  if (job?.state === 'done') return { ...other, state: 'done', since: endedAt, progress: 1, remainingS: 0 };
  return { ...other, state: 'idle', since: endedAt ?? status?.since ?? null };
}

async function load({
  dataOf,
  transcript,
  host,
  input,
  options,
}: Context<{ showsContext: boolean }>): Promise<WindowActivity> {
  const [session, data, context] = await Promise.all([
    transcript.session(),
    dataOf(eta),
    // The bar reads all of the context's records, which is too much to ask for one figure.
    options.showsContext ? dataOf(contextBar) : { percent: input.context_window.used_percentage },
  ]);
  const status = host.status();
  const activity = activityOf(data, session.state, status);
  const startedAt = data?.job.startedAt ?? null;
  const isOfJob = data?.job.state === 'running' || activity.state === 'done' || activity.state === 'failed';
  return {
    ...activity,
    contextPercent: context?.percent ?? null,
    status,
    failure: activity.state === 'failed' ? (session.state.turn?.failure ?? null) : null,
    eta: data,
    job:
      data && startedAt !== null && isOfJob && !session.partial
        ? { startedAt, turnEndedAt: data.endedAt, hasCrew: data.job.crew !== null }
        : null,
  };
}

/** A segment that draws nothing. It reads built-ins alone, whether or not the config lists them. */
export const activity = defineSegment({
  name: 'window',
  defaults: { showsContext: false },
  pure: true,
  load,
  render: () => null,
});
