import type { Fields, TokenUsage } from '@statusline-kit/core';
import { countOf, isObject } from '../../records/values';

interface Usage {
  usage: TokenUsage | null;
  lastPass?: TokenUsage;
  advisorUsage?: TokenUsage;
}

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
  if (!isObject(usage)) return { usage: null };
  const passes = Array.isArray(usage.iterations) ? usage.iterations.filter(isObject) : [];
  const own = passes.filter((pass) => pass.type === 'message');
  const advice = passes.filter((pass) => pass.type === 'advisor_message');
  return {
    usage: totalOf([usage]),
    ...(own.length > 1 && { lastPass: totalOf(own.slice(-1)) }),
    ...(advice.length > 0 && { advisorUsage: totalOf(advice) }),
  };
}
