import type { Minutes } from './display/calm';
import type { Crew } from './job/job';
import type { Steps } from './turn/steps';

type State = 'idle' | 'running' | 'done' | 'stopped';

/** A prompt's turn, with the agents, workflows and teammates that it started and the turns that they lead to. */
export interface JobData {
  /** `running` until the last of them has ended and no turn is running. Otherwise as the turn's. */
  state: State;
  /** Since the prompt, less the waits on the person. */
  elapsedS: number | null;
  /** The median time left. `null` when history has too few such jobs that lasted this long. */
  remainingS: number | null;
  /** What works in the background. `null` for a job of one plain turn. */
  crew: Crew | null;
  /** The crew's size, and how many of it are in each state. */
  total: number;
  running: number;
  done: number;
  /** Failed, or stopped before its end. */
  failed: number;
  /** Silent for too long to tell, or gone with no word of how. */
  unknown: number;
  /** Epoch milliseconds. */
  startedAt: number | null;
  endedAt: number | null;
}

export interface EtaData {
  /** Of the latest turn, as is all but `job`. */
  state: State;
  calls: number;
  /** Work time: waits on the person are left out. */
  elapsedS: number | null;
  /** From 0 to 1, and 1 only when done. */
  progress: number | null;
  /** The median time left, before any smoothing. */
  remainingS: number | null;
  /** With `highS`, a range that should hold the true time left 70% of the time. */
  lowS: number | null;
  highS: number | null;
  /** The same three as they are shown: smoothed, and in round minutes. */
  shown: Minutes | null;
  /** The todo list, if this turn has touched it. */
  steps: Steps | null;
  /** The finished turns behind the estimate. */
  samples: number | null;
  /** Claude is waiting for the person. */
  waiting: boolean;
  /** Claude Code is compacting the context, within a turn or outside any. */
  compacting: boolean;
  /** The job has ended, and Claude Code is at work on something else, such as a command. */
  busy: boolean;
  /** Epoch milliseconds. */
  endedAt: number | null;
  /** Agents that are still at work after the turn. */
  backgroundAgents: number;
  job: JobData;
}

export const IDLE: EtaData = {
  state: 'idle',
  calls: 0,
  elapsedS: null,
  progress: null,
  remainingS: null,
  lowS: null,
  highS: null,
  shown: null,
  steps: null,
  samples: null,
  waiting: false,
  compacting: false,
  busy: false,
  endedAt: null,
  backgroundAgents: 0,
  job: {
    state: 'idle',
    elapsedS: null,
    remainingS: null,
    crew: null,
    total: 0,
    running: 0,
    done: 0,
    failed: 0,
    unknown: 0,
    startedAt: null,
    endedAt: null,
  },
};
