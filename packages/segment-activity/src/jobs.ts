import type { Reducer, TranscriptEvent } from '@statusline-kit/core';
import { captionOf } from './caption';
import type { Progress } from './marks';

/** Work whose end was never recorded would otherwise pile up over a long session. */
const MAX_JOBS = 100;

/** A subagent or a shell command. */
export interface Job {
  callId: string;
  /** Set once the work has moved to the background. */
  backgroundId: string | null;
  kind: 'agent' | 'shell';
  /** The type of agent. */
  name: string | null;
  description: string | null;
  state: Progress;
  startedAt: number | null;
  endedAt: number | null;
}

type EventOf<Type> = Extract<TranscriptEvent, { type: Type }>;

function jobOf({ id, name, input, at }: EventOf<'tool-call'>): Job | null {
  const isAgent = name === 'Agent' || name === 'Task';
  // Any command is followed, since a timeout or Ctrl+B can move it to the background.
  if (!isAgent && name !== 'Bash' && name !== 'PowerShell') return null;
  return {
    callId: id,
    backgroundId: null,
    kind: isAgent ? 'agent' : 'shell',
    name: captionOf(input.subagent_type),
    description: captionOf(input.description) ?? captionOf(input.command),
    state: 'running',
    startedAt: at,
    endedAt: null,
  };
}

function finish(job: Job | undefined, state: Progress, at: number | null): void {
  if (job?.state === 'running') Object.assign(job, { state, endedAt: at });
}

function onResult(jobs: Job[], { id, backgroundId, failed, rejected, at }: EventOf<'tool-result'>): Job[] {
  const job = jobs.find(({ callId }) => callId === id);
  if (!job) return jobs;
  if (backgroundId !== null) job.backgroundId = backgroundId;
  else if (job.kind === 'shell' || rejected) return jobs.filter((other) => other !== job);
  else finish(job, failed ? 'failed' : 'done', at);
  return jobs;
}

function progressOf(status: string): Progress {
  if (status === 'completed') return 'done';
  return status === 'failed' ? 'failed' : 'stopped';
}

/** Open subagents and shell commands, and those that have finished since the person's last prompt. */
export const jobList: Reducer<Job[]> = {
  name: 'jobs',
  version: 1,
  scope: 'session',
  initial: () => [],
  step(jobs, event) {
    switch (event.type) {
      case 'tool-call': {
        const job = jobOf(event);
        return job && !jobs.some(({ callId }) => callId === job.callId)
          ? [...jobs, job].slice(-MAX_JOBS)
          : jobs;
      }
      case 'tool-result':
        return onResult(jobs, event);
      case 'background-end':
        finish(
          jobs.find(({ backgroundId }) => backgroundId === event.backgroundId),
          progressOf(event.status),
          event.at,
        );
        return jobs;
      // Only background work outlives its turn.
      case 'turn-start':
      case 'turn-end': {
        const isNewRequest = event.type === 'turn-start' && event.origin === 'human';
        return jobs.filter((job) => (job.state === 'running' ? job.backgroundId !== null : !isNewRequest));
      }
      default:
        return jobs;
    }
  },
};
