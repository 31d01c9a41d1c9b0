import type { Minutes } from './display/calm';
import type { Crew } from './job/job';
import type { Steps } from './turn/steps';

type State = 'idle' | 'running' | 'done' | 'stopped';

/** The time left of a turn or of a job, and its bar. */
export interface Figures {
  /** From 0 to 1, and 1 only when done. */
  progress: number | null;
  /** The median time left, before any smoothing. */
  remainingS: number | null;
  /** With `highS`, a range that should hold the true time left 70% of the time. */
  lowS: number | null;
  highS: number | null;
  /** The same three as they are shown: smoothed, and in round minutes. */
  shown: Minutes | null;
}

/** A prompt's turn, with the agents, workflows and teammates that it started and the turns that they lead to. */
export interface JobData extends Figures {
  /** `running` until the last of them has ended and its report is taken in. Otherwise as the turn's. */
  state: State;
  /** Since the prompt, less the waits on the person. */
  elapsedS: number | null;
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

export interface EtaData extends Figures {
  /** Of the latest turn, as is all but `finishing` and `job`. */
  state: State;
  calls: number;
  /** Work time: waits on the person are left out. */
  elapsedS: number | null;
  /** The todo list, if this turn has touched it. */
  steps: Steps | null;
  /** The finished turns behind the estimate. */
  samples: number | null;
  /** The end is likely within a minute: the job's while it has workers, else the turn's. */
  finishing: boolean;
  /** A short cause, when the turn ended in an error. */
  failure: string | null;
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
  finishing: false,
  failure: null,
  waiting: false,
  compacting: false,
  busy: false,
  endedAt: null,
  backgroundAgents: 0,
  job: {
    state: 'idle',
    elapsedS: null,
    progress: null,
    remainingS: null,
    lowS: null,
    highS: null,
    shown: null,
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
