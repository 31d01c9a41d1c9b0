import { isFields } from '../api/fields';
import type { EventOf, Fields, TokenUsage } from '../api/transcript';
import { countOf } from './values';

type Usage = Pick<EventOf<'message'>, 'usage' | 'lastPass' | 'advisorUsage'>;

function totalOf(passes: Fields[]): TokenUsage {
  const sum = (field: string): number =>
    passes.reduce((total, pass) => total + (countOf(pass[field]) ?? 0), 0);
  return {
    input: sum('input_tokens'),
    output: sum('output_tokens'),
    cacheRead: sum('cache_read_input_tokens'),
    cacheWrite: sum('cache_creation_input_tokens'),
  };
}

/** The top-level figures add up the passes of the session's own model, each of which read the whole context. */
export function usageOf(usage: unknown): Usage {
  if (!isFields(usage)) return { usage: null };
  const passes = Array.isArray(usage.iterations) ? usage.iterations.filter(isFields) : [];
  const own = passes.filter((pass) => pass.type === 'message');
  const advice = passes.filter((pass) => pass.type === 'advisor_message');
  return {
    usage: totalOf([usage]),
    ...(own.length > 1 && { lastPass: totalOf(own.slice(-1)) }),
    ...(advice.length > 0 && { advisorUsage: totalOf(advice) }),
  };
}
