import { type Content, defineSegment, type Text, type View } from '@statusline-kit/core';
import { percentText } from './percent';

/** The options of `cache`. */
export interface CacheOptions {
  /** Shows the share of input tokens that came from the cache. Default true. */
  hitRatio: boolean;
  /** Counts down in seconds throughout, and not only in the last minute. Default false. */
  seconds: boolean;
}

/** The data of `cache`. `null` is unknown. */
export interface CacheData {
  warm: boolean | null;
  /** Epoch milliseconds. */
  expiresAt: number | null;
  /** Seconds until it expires; 0 once it is cold. */
  remainingS: number | null;
  /** From 0 to 1. */
  hitRatio: number | null;
}

type CacheView = View<CacheData, CacheOptions>;

const defaults: CacheOptions = { hitRatio: true, seconds: false };

const MINUTE_MS = 60_000;
/** No cache lasts over an hour; a time far past that is in the wrong unit, or from a wrong clock. */
const IMPOSSIBLE_MS = 24 * 60 * MINUTE_MS;

/** Zero once the cache is cold, even if the host has not said so yet. */
function remainingMs({ warm, expiresAt }: Pick<CacheData, 'warm' | 'expiresAt'>, now: number): number | null {
  if (warm === false) return 0;
  return expiresAt === null || expiresAt - now > IMPOSSIBLE_MS ? null : Math.max(expiresAt - now, 0);
}

function countdown(view: CacheView): Text {
  const ms = remainingMs(view.data, view.now);
  if (ms === null) return null;
  if (ms === 0) return { text: ` ${view.words.cache.cold}`, role: 'warning' };
  const isClosing = ms < MINUTE_MS;
  const smallest = isClosing || view.options.seconds ? 'second' : 'minute';
  return { text: ` ${view.format.duration(ms, { smallest })}`, role: isClosing ? 'warning' : 'ok' };
}

/** How long the prompt cache stays warm, and its hit ratio: `cache 4m 83% hit`. */
export const cache = defineSegment({
  name: 'cache',
  description: 'Time until the prompt cache expires, and its hit ratio',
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
  },
  priority: 35,
  load({ input, now }): CacheData | null {
    const { warm, expires_at: expiresAt, hit_ratio: hitRatio, caching_observed: isUsed } = input.prompt_cache;
    if (isUsed === false || (warm ?? expiresAt ?? hitRatio) === null) return null;
    const state = { warm, expiresAt: expiresAt === null ? null : expiresAt * 1000 };
    const ms = remainingMs(state, now);
    return { ...state, remainingS: ms === null ? null : ms / 1000, hitRatio };
  },
  value: ({ data }): number | null => data.remainingS,
  render(view): Content {
    const { data, options, words } = view;
    const label: Text = { text: words.cache.label, role: 'muted' };
    const left = countdown(view);
    const ratio = options.hitRatio && data.hitRatio !== null && percentText(data.hitRatio * 100);
    const hits: Text = ratio && { text: ` ${words.cache.hits(ratio)}`, role: 'muted' };
    return (
      (left || hits) && {
        forms: [
          [label, left, hits],
          [label, left || hits],
        ],
      }
    );
  },
});
