import { type Content, defineReducer, defineSegment } from '@statusline-kit/core';

const WORDS = { label: 'compacted', times: (count: number): string => `${count}x` };

interface CompactionsData {
  count: number;
  auto: number;
  manual: number;
  /** The tokens that they took out of the context. */
  reclaimed: number;
}

const reducer = defineReducer<CompactionsData>({
  name: 'compactions',
  version: 1,
  scope: 'session',
  initial: () => ({ count: 0, auto: 0, manual: 0, reclaimed: 0 }),
  step(state, event) {
    if (event.type !== 'compaction') return state;
    const { auto, preTokens, postTokens } = event;
    state.count++;
    state[auto ? 'auto' : 'manual']++;
    if (preTokens !== null && postTokens !== null) state.reclaimed += Math.max(0, preTokens - postTokens);
    return state;
  },
});

/** How often the session has been compacted, once it has: `compacted 2x`. */
export const compactions = defineSegment({
  name: 'compactions',
  description: 'How often the context has been compacted',
  keywords: ['compact', 'summary'],
  defaults: {},
  fields: {
    count: 'All compactions',
    auto: 'Those that Claude Code began',
    manual: 'Those that you asked for',
    reclaimed: 'The tokens that they freed',
  },
  priority: 25,
  words: WORDS,
  pure: true,
  async load({ transcript }): Promise<CompactionsData | null> {
    const { state, partial } = await transcript.reduce(reducer);
    return partial ? null : { ...state };
  },
  value: ({ data }): number => data.count,
  render: ({ data: { count }, words }): Content =>
    count > 0 && [{ text: `${words.label} `, role: 'muted' }, words.times(count)],
});
