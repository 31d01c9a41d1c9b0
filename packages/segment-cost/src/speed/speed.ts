import { type Content, defineSegment } from '@statusline-kit/core';
import { MAX_WINDOW_S, repliesReducer, totalsIn } from './replies';

const WORDS = { unit: ' tok/s' };

export type SpeedOptions = {
  windowS: number;
};

/** The data of `speed`, in tokens a second. Input leaves out what the prompt cache read or wrote. */
export interface SpeedData {
  input: number;
  output: number;
  total: number;
}

const defaults: SpeedOptions = { windowS: 0 };

/** How fast the model writes, in the main conversation: `54 tok/s`. */
export const speed = defineSegment({
  name: 'speed',
  description: 'Output speed in tokens per second',
  keywords: ['rate', 'throughput', 'tps'],
  defaults,
  schema: {
    windowS: {
      type: 'number',
      minimum: 0,
      maximum: MAX_WINDOW_S,
      description: 'Seconds to average over; 0 for all since the model last changed.',
    },
  },
  fields: { input: 'Input tokens a second', output: 'Output tokens a second', total: 'Both together' },
  priority: 20,
  words: WORDS,
  pure: true,
  async load({ transcript, options }): Promise<SpeedData | null> {
    const [{ state, partial }, reply] = await Promise.all([
      transcript.reduce(repliesReducer),
      transcript.reply(),
    ]);
    const { input, output, ms } = totalsIn(state, options.windowS);
    if (partial || ms === 0 || output === 0 || reply?.isOfEarlierModel) return null;
    const perSecond = (tokens: number): number => (1000 * tokens) / ms;
    return { input: perSecond(input), output: perSecond(output), total: perSecond(input + output) };
  },
  value: ({ data }): number => data.output,
  render: ({ data, format, words }): Content => [
    format.count(data.output),
    { text: words.unit, role: 'muted' },
  ],
});
