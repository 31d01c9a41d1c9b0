import { type Env, FRAMEWORK, openFiles, type RecordedError } from '@statusline-kit/core/internal';
import { keptCommand } from '@statusline-kit/engine';
import { stateDir } from '@statusline-kit/hosts';
import { invocation } from '../install/invocation';
import type { Finding } from './finding';
import { sourceLines } from './source-lines';
import type { Frames } from './trial';

const MINUTE_MS = 60_000;
const RECENT_MS = 24 * 60 * MINUTE_MS;

function isErrorOf(segment: { name: string; error?: string }, { name, message }: RecordedError): boolean {
  return segment.name === name && segment.error === message;
}

/** Each segment's status once its slow work has finished, and its time in the first frame. */
export function checkSegments({ first, settled }: Frames, errors: RecordedError[], env: Env): Finding[] {
  const command = invocation(env);
  const keptIndex = keptCommand(stateDir(env), openFiles()) === null ? null : settled.segments.length - 1;
  const width = Math.max(0, ...settled.segments.map(({ name }) => name.length));
  return settled.segments.map((segment, index): Finding => {
    const { name, status, error = 'failed' } = segment;
    const cold = first.segments[index] ?? segment;
    const text = `${name.padEnd(width)}  ${status.padEnd(5)}  ${cold.ms.toFixed(1).padStart(6)} ms`;
    const advise = (advice: string): string =>
      index === keptIndex
        ? `It is your previous line. To drop it, run: ${command} install --no-keep`
        : advice;
    if (status === 'error') {
      const stack = errors.find((recorded) => isErrorOf(segment, recorded))?.stack ?? null;
      const next = advise(`Correct or remove it, and see the result with: ${command} preview --watch`);
      return { level: 'broken', text, details: [error, ...sourceLines(stack, env)], next };
    }
    if (segment.pending) {
      const next = advise(`If it never shows, see why with: ${command} preview`);
      return { level: 'warning', text: `${text}  its cache has no value yet`, next };
    }
    if (status === 'late' || status === 'stale') {
      const next = advise('Raise its ttlMs, wrap its slow work in context.cache, or remove it');
      return { level: 'warning', text: `${text}  over budget, and seconds behind`, next };
    }
    return { level: 'ok', text: cold.status === 'late' ? `${text}  finished in the background` : text };
  });
}

function ago(ms: number): string {
  const minutes = Math.floor(ms / MINUTE_MS);
  if (minutes < 1) return 'just now';
  return minutes < 60 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}

/** The last day's errors, in this config's segments, that the trial did not meet. They may have been mended since. */
export function checkEarlierErrors(frames: Frames | null, errors: RecordedError[], env: Env): Finding[] {
  const now = Date.now();
  const isInForce = ({ name }: RecordedError): boolean =>
    name === FRAMEWORK || !frames || frames.settled.segments.some((segment) => segment.name === name);
  return errors
    .filter((error) => now - error.at < RECENT_MS && isInForce(error))
    .filter((error) => !frames?.settled.segments.some((segment) => isErrorOf(segment, error)))
    .map(({ name, at, message, stack }) => ({
      level: 'warning',
      text: `${name}, ${ago(now - at)}: ${message}`,
      details: sourceLines(stack, env),
      next: `To see whether it still fails on a real session, run: ${invocation(env)} preview latest`,
    }));
}
