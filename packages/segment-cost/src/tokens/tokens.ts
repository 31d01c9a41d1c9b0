import { type Content, type Context, defineSegment, type Text, type TokenUsage } from '@statusline-kit/core';
import { subagentTokens } from './subagents';
import { add, noTokens, usageReducer } from './usage';

export interface TokensOptions {
  /** Shows the tokens read from and written to the prompt cache. Default true. */
  cache: boolean;
}

interface TokensData extends TokenUsage {
  /** Some of the transcripts are still being read, so the true figures may be higher. */
  partial: boolean;
}

const defaults: TokensOptions = { cache: true };

const totalOf = (usage: TokenUsage): number =>
  usage.input + usage.output + usage.cacheRead + usage.cacheWrite;

async function load(context: Context<TokensOptions>): Promise<TokensData | null> {
  const main = await context.transcript.reduce(usageReducer());
  // Until the session's own messages are known, a subagent's copies of them cannot be told apart.
  const subagents = main.partial
    ? { total: noTokens(), partial: true }
    : await subagentTokens(main.state.seen, context);
  const [input, output, cacheRead, cacheWrite] = add(main.state.total, subagents.total);
  const data = { input, output, cacheRead, cacheWrite, partial: subagents.partial };
  return data.partial || totalOf(data) > 0 ? data : null;
}

/** The session's token totals, subagents included: `in 1.2k out 48k cache read 2.1M write 96k`. */
export const tokens = defineSegment({
  name: 'tokens',
  defaults,
  priority: 30,
  ttlMs: 60_000,
  load,
  value: ({ data }): number => totalOf(data),
  render({ data, options, format, glyph, localize }): Content {
    if (totalOf(data) === 0)
      return { text: localize({ en: 'counting tokens', ko: '토큰 집계 중' }), role: 'muted' };
    const atLeast = data.partial ? glyph({ unicode: '≥', ascii: '>=' }) : '';
    const figure = (label: { en: string; ko: string }, count: number): Text => [
      { text: localize(label), role: 'muted' },
      atLeast + format.count(count),
    ];
    const fresh = [
      figure({ en: 'in ', ko: '입력 ' }, data.input),
      figure({ en: ' out ', ko: ' 출력 ' }, data.output),
    ];
    const total = (count: number): Text => figure({ en: 'tok ', ko: '토큰 ' }, count);
    if (!options.cache) return { forms: [fresh, total(data.input + data.output)] };
    return {
      forms: [
        [
          fresh,
          figure({ en: ' cache read ', ko: ' 캐시 읽기 ' }, data.cacheRead),
          figure({ en: ' write ', ko: ' 쓰기 ' }, data.cacheWrite),
        ],
        [fresh, figure({ en: ' cache ', ko: ' 캐시 ' }, data.cacheRead + data.cacheWrite)],
        total(totalOf(data)),
      ],
    };
  },
});
