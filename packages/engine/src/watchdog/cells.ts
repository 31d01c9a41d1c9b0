import type { Fault } from '../protocol';

/** The numbers that the engine shares with the watchdog's thread, which can read them while the engine is blocked. */
export const CELL = {
  /** The owner of the code that is running, or 0. */
  running: 0,
  /** The last owner to run. */
  lastRun: 1,
  /** Goes up when an owner's code starts to run, and again when the event loop next turns. */
  turns: 2,
  /** How long one owner may hold the thread. */
  limitMs: 3,
} as const;

export interface WatchedEngine {
  cells: Int32Array;
  folder: string | null;
  group: number;
  /** Those of the engines before it. */
  faults: Fault[];
}
