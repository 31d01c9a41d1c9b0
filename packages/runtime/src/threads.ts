/** What the engine's two threads share: the supervisor, which answers clients, and the worker, which draws. */
import type { FrameRequest } from './protocol';

/**
 * Places in the shared integers, which the supervisor can read while the worker is blocked. An owner is a number
 * for one phase of one configured segment, and 0 is nobody.
 */
export const SHARED = {
  /** The owner of the code that is running. */
  running: 0,
  /** Counts the pings that the worker has answered. */
  pulse: 1,
  /** The config's `budgetMs`. */
  budgetMs: 2,
  /** Counts the changes of folder that the supervisor has made for the worker. */
  moves: 3,
} as const;

/** The memory that a worker may take. It reports passing half of this itself, where it can, with the culprit. */
export const MAX_GROWTH_BYTES = 600 * 1024 * 1024;

/** What an owner did that cost a worker. */
export interface Offence {
  owner: number;
  kind: 'blocked' | 'memory' | 'crashed';
  /** Epoch milliseconds. */
  at: number;
}

export type ToWorker =
  | { kind: 'draw'; request: FrameRequest; isResident: boolean; offences: Offence[] }
  | { kind: 'ping' }
  | { kind: 'stop' };

export type FromWorker =
  | { kind: 'frame'; output: string }
  | { kind: 'child'; pid: number; isRunning: boolean }
  | { kind: 'hungry'; owner: number }
  | { kind: 'chdir'; folder: string }
  /** All that the last frame started has ended, so the working folder can be let go. */
  | { kind: 'idle' }
  /** It is to be replaced by a worker in this time zone. */
  | { kind: 'zone'; zone: string | undefined }
  /** It has saved what it can, and is to be ended. */
  | { kind: 'done' };
