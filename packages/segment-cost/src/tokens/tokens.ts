import {
  type Content,
  type Context,
  type CurrentUsage,
  defineSegment,
  type Text,
  type TokenUsage,
} from '@statusline-kit/core';
import { atLeast as mark } from '../at-least';
import { subagentTokens } from './subagents';
import { add, type Counts, noTokens, toCounts, usageReducer } from './usage';

const WORDS = {
  counting: 'counting tokens',
  input: 'in',
  output: 'out',
  cacheRead: 'cache read',
  cacheWrite: 'write',
  cached: 'cache',
  total: 'tok',
};

export type TokensOptions = {
  cache: boolean;
  scope?: 'session' | 'main' | 'request';
};

/** The data of `tokens`. */
export interface TokensData extends TokenUsage {
  /** `cacheRead` and `cacheWrite` together. */
  cached: number;
  total: number;
  /** `cacheRead` as a share of `cached`. A share of nothing, or of a count that is under way, is `null`. */
  hitPercent: number | null;
  /** `cacheRead` and `cacheWrite` as shares of all that was sent. */
  readPercent: number | null;
  writePercent: number | null;
  /** Some of the transcripts are still being read, so the true figures may be higher. */
  partial: boolean;
}

const defaults: TokensOptions = { cache: true, scope: 'session' };

/** A request of which a count is missing is left out whole, since no sum or share of it is known. */
function countsOf(usage: CurrentUsage | null): Counts {
  if (!usage) return noTokens();
  const { input_tokens: input, output_tokens: output } = usage;
  const { cache_read_input_tokens: read, cache_creation_input_tokens: written } = usage;
  return input === null || output === null || read === null || written === null
    ? noTokens()
    : [input, output, read, written];
}

/** Some hosts give only the size of the context on stdin, and leave its parts to the transcript. */
async function latestRequest({ input, transcript }: Context): Promise<Counts> {
  const sent = input.context_window.current_usage;
  const isSizeOnly = sent?.cache_read_input_tokens === null && sent.cache_creation_input_tokens === null;
  const usage = isSizeOnly && (await transcript.reply())?.usage;
  return usage ? toCounts(usage) : countsOf(sent);
}

async function count(context: Context<TokensOptions>): Promise<{ total: Counts; partial: boolean }> {
  const { options, transcript } = context;
  if (options.scope === 'request') return { total: await latestRequest(context), partial: false };
  const main = await transcript.reduce(usageReducer());
  if (options.scope === 'main') return { total: main.state.own, partial: main.partial };
  // Until the session's own messages are known, a subagent's copies of them cannot be told apart.
  const subagents = main.partial
    ? { total: noTokens(), partial: true }
    : await subagentTokens(main.state.seen, context);
  return { total: add(main.state.total, subagents.total), partial: subagents.partial };
}

async function load(context: Context<TokensOptions>): Promise<TokensData | null> {
  const { total: counts, partial } = await count(context);
  const [input, output, cacheRead, cacheWrite] = counts;
  const cached = cacheRead + cacheWrite;
  const total = input + output + cached;
  if (!partial && total === 0) return null;
  const share = (part: number, whole: number): number | null =>
    whole > 0 && !partial ? (100 * part) / whole : null;
  return {
    input,
    output,
    cacheRead,
    cacheWrite,
    cached,
    total,
    // Where no write is ever reported, every read would pass for a full hit.
    hitPercent: cacheWrite === 0 && context.options.scope !== 'request' ? null : share(cacheRead, cached),
    readPercent: share(cacheRead, input + cached),
    writePercent: share(cacheWrite, input + cached),
    partial,
  };
}

/** The session's token totals, subagents included: `in 1.2k out 48k cache read 2.1M write 96k`. */
export const tokens = defineSegment({
  name: 'tokens',
  description: 'Input, output and cached token totals',
  keywords: ['usage', 'input', 'output'],
  defaults,
  schema: {
    cache: { description: 'Shows the tokens read from and written to the prompt cache.' },
    scope: {
      enum: ['session', 'main', 'request'],
      description: 'With subagents, without, or the latest request.',
    },
  },
  fields: {
    input: { description: 'Input tokens that were not cached', mark },
    output: { description: 'Output tokens', mark },
    cacheRead: { description: 'Tokens read from the cache', mark },
    cacheWrite: { description: 'Tokens written to the cache', mark },
    cached: { description: 'Both of those together', mark },
    total: { description: 'All tokens', mark },
    hitPercent: 'The share of cached tokens that were read',
    readPercent: 'The share of all input that was read from the cache',
    writePercent: 'The share of all input that was written to it',
    partial: 'Whether the true figures may be higher',
  },
  priority: 30,
  words: WORDS,
  pure: true,
  ttlMs: 60_000,
  load,
  value: ({ data }): number => data.total,
  render(view): Content {
    const { data, options, format } = view;
    const words = view.words;
    if (data.total === 0) return { text: words.counting, role: 'muted' };
    const figure = (label: string, count: number): Text => [
      { text: `${label} `, role: 'muted' },
      mark(view) + format.count(count),
    ];
    const fresh = [figure(words.input, data.input), figure(` ${words.output}`, data.output)];
    const total = (count: number): Text => figure(words.total, count);
    if (!options.cache) return { forms: [fresh, total(data.input + data.output)] };
    return {
      forms: [
        [
          fresh,
          figure(` ${words.cacheRead}`, data.cacheRead),
          // Many providers never report a write.
          data.cacheWrite > 0 && figure(` ${words.cacheWrite}`, data.cacheWrite),
        ],
        [fresh, figure(` ${words.cached}`, data.cached)],
        total(data.total),
      ],
    };
  },
});
