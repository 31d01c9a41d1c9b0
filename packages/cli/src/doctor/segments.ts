import type { JsonFrame } from '../install/json-frame';
import type { Finding } from './finding';
import type { Trial } from './trial';

/** Each segment's status, and its time in the first frame. `explain` gives the source lines of its error. */
export function checkSegments(
  { first, settled }: NonNullable<Trial['frames']>,
  command: string,
  explain: (name: string, message: string) => string[],
): Finding[] {
  const width = Math.max(0, ...settled.segments.map(({ name }) => name.length));
  return settled.segments.map((segment: JsonFrame['segments'][number], index): Finding => {
    const { name, status, error = 'failed' } = segment;
    const cold = first.segments[index] ?? segment;
    const text = `${name.padEnd(width)}  ${status.padEnd(5)}  ${cold.ms.toFixed(1).padStart(6)} ms`;
    if (status === 'error') {
      const next = `Correct or remove it, and see the result with: ${command} preview --watch`;
      return { level: 'broken', text, details: [error, ...explain(name, error)], next };
    }
    if (status === 'late' || status === 'stale') {
      const next = 'Raise its ttlMs, wrap its slow work in context.cache, or remove it';
      return { level: 'warning', text: `${text}  over budget, and seconds behind in the background`, next };
    }
    return { level: 'ok', text: cold.status === 'late' ? `${text}  finished in the background` : text };
  });
}
