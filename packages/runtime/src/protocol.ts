/** What clients and engines say to each other. Over a socket, each message is one line of JSON, and an empty line is a sign of life. */
import { statSync } from 'node:fs';
import { join } from 'node:path';

/** An engine that is at work on a request gives a sign of life this often. */
export const HEARTBEAT_MS = 100;
/** Well within the second after which the host cancels a run, so that there is time to start another engine. */
export const HUNG_AFTER_MS = 500;

/** All that a frame depends on and that is not in a file. */
export interface FrameRequest {
  rawInput: string;
  /** Why the client could not pass the input on. */
  inputProblem?: string;
  cwd: string;
  /** The client's environment as JSON, which is compared far more often than it is read. It is never stored. */
  env: string;
  json?: boolean;
  /** An absolute path. */
  config?: string;
  now?: string;
  /** Runs the `load` of this one slot, however long it blocks. */
  only?: string;
}

export type Message =
  { kind: 'draw'; build: string; request: FrameRequest } | { kind: 'status' } | { kind: 'stop' };

export type Reply =
  | { kind: 'frame'; output: string; isResident: boolean }
  /** Another engine has this window, or will have. */
  | { kind: 'elsewhere' }
  | { kind: 'status'; memoryBytes: number; upS: number };

export function workerIn(dist: string): string {
  return join(dist, 'worker.cjs');
}

/** Tells builds apart, and is the same for copies of one build, at the cost of one `stat`. */
export function buildIn(dist: string): string {
  return String(statSync(workerIn(dist)).size);
}

/** What is printed when no frame could be drawn, since the host blanks the line otherwise. */
export function lastResort({ json }: Pick<FrameRequest, 'json'>): string {
  const line = 'statusline failed: see doctor';
  return `${json ? JSON.stringify({ lines: [line], segments: [] }) : line}\n`;
}
