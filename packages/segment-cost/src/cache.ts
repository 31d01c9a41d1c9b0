import { type Content, defineSegment, type Text, type View } from '@statusline-kit/core';
import { percentText } from './percent';

export interface CacheOptions {
  /** Shows the share of input tokens that came from the cache. Default true. */
  hitRatio: boolean;
  /** Counts down in seconds throughout, and not only in the last minute. Default false. */
  seconds: boolean;
}

interface CacheData {
  warm: boolean | null;
  /** Epoch milliseconds. */
  expiresAt: number | null;
  hitRatio: number | null;
}

type CacheView = View<CacheData, CacheOptions>;

const defaults: CacheOptions = { hitRatio: true, seconds: false };

const MINUTE_MS = 60_000;
/** No cache lasts over an hour; a time far past that is in the wrong unit, or from a wrong clock. */
const IMPOSSIBLE_MS = 24 * 60 * MINUTE_MS;

/** Zero once the cache is cold, even if the host has not said so yet. */
function remainingMs({ data: { warm, expiresAt }, now }: CacheView): number | null {
  if (warm === false) return 0;
  return expiresAt === null || expiresAt - now > IMPOSSIBLE_MS ? null : Math.max(expiresAt - now, 0);
}

function countdown(view: CacheView): Text {
  const ms = remainingMs(view);
  if (ms === null) return null;
  if (ms === 0) return { text: view.localize({ en: ' cold', ko: ' 만료' }), role: 'warning' };
  const isClosing = ms < MINUTE_MS;
  const smallest = isClosing || view.options.seconds ? 'second' : 'minute';
  return { text: ` ${view.format.duration(ms, { smallest })}`, role: isClosing ? 'warning' : 'ok' };
}

/** How long the prompt cache stays warm, and its hit ratio: `cache 4m 83% hit`. */
export const cache = defineSegment({
  name: 'cache',
  defaults,
  priority: 35,
  ttlMs: 3_600_000,
  load({ input }): CacheData | null {
    const { warm, expires_at: expiresAt, hit_ratio: hitRatio, caching_observed: isUsed } = input.prompt_cache;
    if (isUsed === false || (warm ?? expiresAt ?? hitRatio) === null) return null;
    return { warm, expiresAt: expiresAt === null ? null : expiresAt * 1000, hitRatio };
  },
  value(view): number | null {
    const ms = remainingMs(view);
    return ms === null ? null : ms / 1000;
  },
  render(view): Content {
    const { data, options, localize } = view;
    const label: Text = { text: localize({ en: 'cache', ko: '캐시' }), role: 'muted' };
    const left = countdown(view);
    const ratio = options.hitRatio && data.hitRatio !== null && percentText(data.hitRatio * 100);
    const hits: Text = ratio && {
      text: localize({ en: ` ${ratio} hit`, ko: ` 적중 ${ratio}` }),
      role: 'muted',
    };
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
