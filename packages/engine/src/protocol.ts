/** What clients and engines say to each other. Over a socket, each message is one line of JSON. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { CompileRequest, ConfigRecord } from '@statusline-kit/config';

/** Well within the second after which the host cancels a run, so that there is time to start another engine. */
export const HUNG_AFTER_MS = 500;

/** All that a frame depends on and that is not in a file. */
export interface ClientRequest {
  rawInput: string;
  /** Why the client could not pass the input on. */
  inputProblem?: string;
  /** `rawInput` is the first line of stdin. If that is not the whole JSON, the Node client has to wait for the rest. */
  isFirstLine?: boolean;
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

/** What the watchdog found a config's code doing, when it had to end an engine. */
export interface Fault {
  /** One phase of one segment, or a config's top level. */
  owner: number;
  kind: 'blocked' | 'memory';
  /** Epoch milliseconds. */
  at: number;
}

/** What a new engine is started with. */
export interface EngineOptions {
  /** The name of the host that it draws for. */
  host?: string;
  /** The device to measure, for a host that does not give its width. */
  terminal?: string;
  /** Without it, the engine serves its first connection alone. */
  window?: {
    addressFile: string;
    /** The text of that file, where it was found to be of no use. */
    stale: string;
    /** The engine that it named had to be killed. */
    wasHung: boolean;
  };
  /** The folder of the engine that it works for. Its own goes inside, and so is cleared away with that. */
  within?: string | null;
  /** Those of the engines before it. */
  faults: Fault[];
}

export type Message =
  | { kind: 'draw'; build: string; request: ClientRequest }
  | { kind: 'compile'; request: CompileRequest; cwd: string }
  | { kind: 'status' }
  | { kind: 'stop' };

export type Reply =
  /** The first thing that a new engine says, so that its folder can be cleared away if it dies. */
  | { kind: 'started'; folder: string }
  | { kind: 'frame'; output: string; isResident: boolean }
  /** Another engine has this window, or will have. */
  | { kind: 'elsewhere' }
  | { kind: 'compiled'; record: ConfigRecord }
  | { kind: 'status'; memoryBytes: number; upS: number };

export function serverIn(dist: string): string {
  return join(dist, 'server.cjs');
}

/** Tells builds apart, and is the same for copies of one build, at the cost of one `stat`. */
export function buildIn(dist: string): string {
  return String(statSync(serverIn(dist)).size);
}

/** What is printed when no frame could be drawn, since the host blanks the line otherwise. */
export function lastResort({ json }: Pick<ClientRequest, 'json'>): string {
  const line = 'statusline failed: see doctor';
  return `${json ? JSON.stringify({ lines: [line], segments: [] }) : line}\n`;
}
