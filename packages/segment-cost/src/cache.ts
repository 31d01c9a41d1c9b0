import {
  type Content,
  type Context,
  defineSegment,
  fieldAt,
  type Input,
  isFields,
  type Reply,
  type Text,
  type View,
} from '@statusline-kit/core';
import { percentText } from './percent';

const WORDS = {
  label: 'cache',
  cold: 'cold',
  toRewrite: (tokens: string): string => `${tokens} to rewrite`,
  hits: (percent: string): string => `${percent} hit`,
  lastMiss: (cause: string): string => `last miss: ${cause}`,
  /** By the host's name for the cause. Any other, such as `effort_changed`, reads well enough as it is. */
  causes: {
    system_prompt_changed: 'system prompt changed',
    tools_changed: 'tools changed',
    model_changed: 'model changed',
    messages_rewritten: 'messages rewritten',
    ttl_expired_5m: 'idle over 5m',
    ttl_expired_1h: 'idle over 1h',
    likely_server_side: 'likely server side',
  },
};

export type CacheOptions = {
  hitRatio: boolean;
  seconds: boolean;
};

/** The data of `cache`. `null` is unknown. */
export interface CacheData {
  warm: boolean | null;
  /** Epoch milliseconds. */
  expiresAt: number | null;
  /** Seconds until it expires; 0 once it is cold. */
  remainingS: number | null;
  /** From 0 to 1. */
  hitRatio: number | null;
  /** The tokens that the next prompt writes to the cache again, if it is cold by then. */
  coldTokens: number | null;
  /** Why a request last missed the cache, by the host's name, such as `tools_changed`. */
  missCause: string | null;
}

type CacheView = View<CacheData, CacheOptions, typeof WORDS>;

const defaults: CacheOptions = { hitRatio: true, seconds: false };

const MODEL_KEY = 'cache-model';
const MINUTE_MS = 60_000;
const LONGEST_TTL_MS = 60 * MINUTE_MS;
/** A time far past that is in the wrong unit, or from a wrong clock. */
const IMPOSSIBLE_MS = 24 * 60 * MINUTE_MS;

/** Zero once the cache is cold, even if the host has not said so yet. */
function remainingMs({ warm, expiresAt }: Pick<CacheData, 'warm' | 'expiresAt'>, now: number): number | null {
  if (warm === false) return 0;
  return expiresAt === null || expiresAt - now > IMPOSSIBLE_MS ? null : Math.max(expiresAt - now, 0);
}

/** A cache is one model's, and the host goes on reporting it after a change of model. */
function isOfEarlierModel({ input, sessionStore }: Context, reply: Reply | null): boolean {
  const request = `${input.prompt_cache.requests} ${input.prompt_cache.expires_at}`;
  const noted = sessionStore.get(MODEL_KEY);
  // A session that saves no transcript has only this note to go by.
  if (isFields(noted) && noted.request === request)
    return reply?.isOfEarlierModel || noted.model !== input.model.id;
  sessionStore.set(MODEL_KEY, { request, model: reply?.isOfEarlierModel ? reply.model : input.model.id });
  return reply?.isOfEarlierModel ?? false;
}

/** Until its first request, a resumed session has only the transcript to say when the cache was last used. */
function hasExpired({ at, usage, cacheTtlMs }: Reply, now: number): boolean {
  const isUsed = usage !== null && usage.cacheRead + usage.cacheWrite > 0;
  // A provider that caches unasked reports no writes, and may keep a prompt for a day.
  const longestMs = usage?.cacheWrite ? LONGEST_TTL_MS : 24 * LONGEST_TTL_MS;
  return isUsed && at !== null && now - at > (cacheTtlMs ?? longestMs);
}

function missCauseOf({ prompt_cache: reported }: Input): string | null {
  const causes = fieldAt(reported, 'last_miss_cause.causes');
  return (
    (Array.isArray(causes) && causes.find((cause) => typeof cause === 'string' && cause !== 'unknown')) ||
    null
  );
}

async function load(context: Context<CacheOptions>): Promise<CacheData | null> {
  const { input, now, transcript } = context;
  const { warm, expires_at: expiresAt, hit_ratio: hitRatio, caching_observed: isUsed } = input.prompt_cache;
  if (isUsed === false) return null;
  const reply = await transcript.reply();
  const isReported = (warm ?? expiresAt ?? hitRatio) !== null;
  const coldTokens = (isReported ? input.prompt_cache.recache_tokens_if_cold : reply?.contextTokens) || null;
  const missCause = missCauseOf(input);
  const cold = { warm: false, expiresAt: null, remainingS: 0, hitRatio: null, coldTokens, missCause };
  if (!isReported) return reply && hasExpired(reply, now) ? cold : null;
  if (isOfEarlierModel(context, reply)) return cold;
  const state = { warm, expiresAt: expiresAt === null ? null : expiresAt * 1000 };
  const ms = remainingMs(state, now);
  return {
    ...state,
    warm: ms === 0 ? false : warm,
    remainingS: ms === null ? null : ms / 1000,
    hitRatio,
    coldTokens,
    missCause,
  };
}

function countdown(view: CacheView, ms: number): Text {
  if (ms === 0) return { text: ` ${view.words.cold}`, role: 'warning' };
  const isClosing = ms < MINUTE_MS;
  const smallest = isClosing || view.options.seconds ? 'second' : 'minute';
  return { text: ` ${view.format.duration(ms, { smallest })}`, role: isClosing ? 'warning' : 'ok' };
}

function missText({ data: { missCause }, words }: CacheView): Text {
  if (missCause === null) return null;
  const cause = Object.entries(words.causes).find(([name]) => name === missCause)?.[1];
  return { text: ` (${words.lastMiss(cause ?? missCause.replaceAll('_', ' '))})`, role: 'muted' };
}

/** How long the prompt cache stays warm, and its hit ratio: `cache 4m 83% hit`. */
export const cache = defineSegment({
  name: 'cache',
  description: 'Time until the prompt cache expires, its hit ratio and misses',
  keywords: ['ttl', 'warm', 'cold', 'timer'],
  defaults,
  schema: {
    hitRatio: { description: 'Shows the share of input tokens that came from the cache.' },
    seconds: { description: 'Counts down in seconds throughout.' },
  },
  fields: {
    warm: 'Whether the cache is warm',
    expiresAt: 'When it expires',
    remainingS: 'Seconds until it expires',
    hitRatio: { description: 'The share of input tokens that came from it', isFraction: true },
    coldTokens: 'The tokens that a prompt writes again once it is cold',
    missCause: 'Why a request last missed it, such as tools_changed',
  },
  priority: 35,
  words: WORDS,
  load,
  value: ({ data }): number | null => data.remainingS,
  render(view): Content {
    const { data, options, words } = view;
    const label: Text = { text: words.label, role: 'muted' };
    const ms = remainingMs(data, view.now);
    const left = ms !== null && countdown(view, ms);
    const tokens = ms === 0 && data.coldTokens !== null && view.format.count(data.coldTokens);
    const price: Text = tokens && { text: ` ${words.toRewrite(tokens)}`, role: 'muted' };
    const ratio = options.hitRatio && data.hitRatio !== null && percentText(data.hitRatio * 100);
    const hits: Text = ratio && { text: ` ${words.hits(ratio)}`, role: 'muted' };
    return (
      (left || hits) && {
        forms: [
          [label, left, price, hits, missText(view)],
          [label, left, price, hits],
          [label, left || hits, price],
          [label, left || hits, tokens && { text: ` ${tokens}`, role: 'muted' }],
          [label, left || hits],
        ],
      }
    );
  },
});
