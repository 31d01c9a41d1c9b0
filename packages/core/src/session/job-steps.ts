import type { Job } from '../api/session';
import type { EventOf, TranscriptEvent } from '../api/transcript';
import { type CallResult, type Calls, callOf, isRepeat, labelOf, resultOf } from './calls';
import { captionOf } from './caption';
import { afterCounts } from './job-counts';
import {
  added,
  changed,
  ended,
  endedWhere,
  isBlocking,
  type JobState,
  jobNamed,
  NOT_FOUND,
  newJob,
  outcomeOf,
} from './jobs';

const MAX_EARLY_ENDS = 16;

export interface Jobs {
  list: JobState[];
  /** Ends of jobs that are not in the list. Quick work can end before its launch is written. */
  earlyEnds: { id: string; status: string; at: number | null }[];
  /** The label of the call that was just answered, for the launch in the same record. */
  answered: Pick<Job, 'callId' | 'name' | 'description' | 'startedAt'> | null;
}

export const NO_JOBS: Jobs = { list: [], earlyEnds: [], answered: null };

interface StepContext {
  /** As they stood before the event. */
  calls: Calls;
  promptedAt: number | null;
}

function afterResult(list: JobState[], result: Omit<CallResult, 'isPaired'>, isUnclear = false): JobState[] {
  const job = list.find((each) => isBlocking(each) && each.callId === result.id);
  if (!job || result.isLaunch) return list;
  if (result.rejected) return list.filter((other) => other !== job);
  const state: Job['state'] = result.failed ? 'failed' : isUnclear ? 'unknown' : 'done';
  return changed(list, job, ended(job, state, result.at));
}

function onCall(
  list: JobState[],
  { id, kind, input, at }: EventOf<'tool-call'>,
  context: StepContext,
): JobState[] {
  if (isRepeat(context.calls, id)) return list;
  const early = resultOf(context.calls, id);
  if (!early && kind !== 'agent') return list;
  const label = labelOf(input);
  const launched = list.find((job) => job.callId === id);
  if (launched) {
    const description = launched.description ?? label.description;
    return changed(list, launched, { name: launched.name ?? label.name, description });
  }
  if (kind !== 'agent') return list;
  const job = newJob({
    kind: 'agent',
    callId: id,
    ...label,
    startedAt: at,
    promptedAt: context.promptedAt,
  });
  return early ? afterResult(added(list, job), early) : added(list, job);
}

function onResult(jobs: Jobs, event: EventOf<'tool-result'>, { calls }: StepContext): Jobs {
  const call = callOf(calls, event.id);
  const isLaunch = event.backgroundId !== null;
  if (isLaunch)
    return { ...jobs, answered: call ? { callId: call.id, startedAt: call.startedAt, ...call.label } : null };
  const stopped = call?.stops && !event.failed ? jobNamed(jobs.list, call.stops) : undefined;
  const list = stopped
    ? changed(jobs.list, stopped, { ...ended(stopped, 'stopped', event.at), canWake: false })
    : afterResult(jobs.list, { ...event, isLaunch }, event.unknownStatus !== undefined);
  return list === jobs.list ? jobs : { ...jobs, list };
}

function onStart(jobs: Jobs, event: EventOf<'background-start'>, { promptedAt }: StepContext): Jobs {
  const { callId, kind, isDetached, timeoutMs, at } = event;
  const namesake = jobNamed(jobs.list, event.backgroundId);
  // The same launch again. A teammate's name, though, can be given to a new one.
  if (namesake && (callId === null || namesake.callId === callId)) return jobs;
  const blocking = jobs.list.find((job) => isBlocking(job) && job.callId === callId);
  const label = jobs.answered?.callId === callId ? jobs.answered : null;
  const job = newJob({
    kind,
    callId,
    backgroundId: captionOf(event.backgroundId),
    name: captionOf(event.name) ?? label?.name ?? null,
    description: captionOf(event.description) ?? label?.description ?? null,
    startedAt: label?.startedAt ?? at,
    aliveAt: at,
    promptedAt,
    logId: captionOf(event.logId),
    isDetached,
    expiresAt: timeoutMs === null || at === null ? null : at + timeoutMs,
  });
  const end = kind === 'teammate' ? undefined : jobs.earlyEnds.find(({ id }) => id === job.backgroundId);
  const born = end ? ended(job, outcomeOf(end.status), end.at) : job;
  const others = jobs.list.filter((other) => other !== namesake);
  const list = blocking ? changed(others, blocking, born) : added(others, born);
  return { ...jobs, list, answered: null };
}

function onResume(
  list: JobState[],
  event: EventOf<'background-resume'>,
  { promptedAt }: StepContext,
): JobState[] {
  const { backgroundId, kind, at } = event;
  const job = jobNamed(list, backgroundId);
  if (job?.state === 'running') return changed(list, job, { aliveAt: at, orderedAt: at });
  // The host accepts a message to a teammate that never was, or has shut down.
  if (kind === 'teammate' && !job?.canWake) return list;
  const run = { startedAt: at, aliveAt: at, orderedAt: at, promptedAt };
  if (!job)
    return added(
      list,
      newJob({ kind, backgroundId: captionOf(backgroundId), logId: captionOf(backgroundId), ...run }),
    );
  const others = list.filter((other) => other !== job);
  return [
    ...others,
    { ...job, ...run, state: 'running', endedAt: null, isPast: false, canWake: job.kind === 'teammate' },
  ];
}

function onIdle(
  list: JobState[],
  { backgroundId, status, since, at }: EventOf<'background-idle'>,
): JobState[] {
  const job = jobNamed(list, backgroundId);
  // Messages wait for the turn to end, so this one may be older than the teammate's latest orders.
  if (!job || (since !== null && since < (job.orderedAt ?? -Infinity))) return list;
  return changed(list, job, ended(job, outcomeOf(status), since ?? at));
}

function onEnd(jobs: Jobs, { backgroundId, status, isQueued = false, at }: EventOf<'background-end'>): Jobs {
  const job = jobNamed(jobs.list, backgroundId);
  // The tools that look a job up do not find a teammate, even a live one.
  if (job?.kind === 'teammate' && status === NOT_FOUND) return jobs;
  if (job?.isEndQueued && !isQueued)
    return { ...jobs, list: changed(jobs.list, job, { isEndQueued: false }) };
  if (job) {
    const change = { ...ended(job, outcomeOf(status), at), isEndQueued: isQueued, canWake: false };
    return { ...jobs, list: changed(jobs.list, job, change) };
  }
  const id = captionOf(backgroundId) ?? '';
  if (jobs.earlyEnds.some((end) => end.id === id)) return jobs;
  return { ...jobs, earlyEnds: [...jobs.earlyEnds.slice(1 - MAX_EARLY_ENDS), { id, status, at }] };
}

function stepList(list: JobState[], event: TranscriptEvent, context: StepContext): JobState[] {
  switch (event.type) {
    case 'tool-call':
      return onCall(list, event, context);
    case 'background-resume':
      return onResume(list, event, context);
    case 'background-news': {
      const job = jobNamed(list, event.backgroundId);
      return job && event.at !== null ? changed(list, job, { aliveAt: event.at }) : list;
    }
    case 'background-idle':
      return onIdle(list, event);
    case 'background-end-all':
      return list.map((job) =>
        event.kinds.includes(job.kind)
          ? { ...ended(job, outcomeOf(event.status), event.at), canWake: false }
          : job,
      );
    case 'turn-end':
      return afterCounts(list, event, context.promptedAt);
    default:
      return list;
  }
}

export function stepJobs(jobs: Jobs, event: TranscriptEvent, context: StepContext): Jobs {
  if (event.type === 'tool-result') return onResult(jobs, event, context);
  if (event.type === 'background-start') return onStart(jobs, event, context);
  if (event.type === 'background-end') return onEnd(jobs, event);
  const list = stepList(jobs.list, event, context);
  return list === jobs.list ? jobs : { ...jobs, list };
}

/** An agent that blocks its call cannot outlive it. */
export function endBlockingJobs(jobs: Jobs, calls: Calls, state: Job['state'], at: number | null): Jobs {
  const isOver = (job: JobState): boolean =>
    isBlocking(job) &&
    !calls.open.some(({ id }) => id === job.callId) &&
    !resultOf(calls, job.callId ?? '')?.isLaunch;
  const list = endedWhere(jobs.list, isOver, state, at);
  return list === jobs.list ? jobs : { ...jobs, list };
}

/** A prompt from the person puts ended jobs out of sight. Only those that can be resumed are remembered. */
export function jobsForNewPrompt(jobs: Jobs): Jobs {
  const list = jobs.list.flatMap((job) => {
    if (job.state === 'running') return [job];
    const canResume =
      job.canWake || (job.backgroundId !== null && (job.kind === 'agent' || job.kind === 'skill'));
    return canResume ? [job.isPast ? job : { ...job, isPast: true }] : [];
  });
  return { ...jobs, list };
}
