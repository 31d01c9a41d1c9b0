import type { Minutes } from './display/calm';
import type { Steps } from './turn/conversation';

export interface EtaData {
  state: 'idle' | 'running' | 'done' | 'stopped';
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
  /** Epoch milliseconds. */
  endedAt: number | null;
  /** Agents that are still at work after the turn. */
  backgroundAgents: number;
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
  endedAt: null,
  backgroundAgents: 0,
};
