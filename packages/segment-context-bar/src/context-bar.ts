import { defineSegment } from '@statusline-kit/core';
import { sharedFields } from './fields';
import { loadFigures } from './figures/load';
import { type ContextBarOptions, defaults, schema } from './options';
import type { Figures } from './portable/figures';
import { SEGMENT_NAME } from './portable/handover';
import { BAR_WORDS, type Words } from './portable/words';
import { render } from './render';

/**
 * What fills the context window, as a stacked bar, and how far off compaction is.
 *
 * @example
 * contextBar({ form: 'band' })
 */
export const contextBar = defineSegment<Figures | null, Required<ContextBarOptions>, Words>({
  name: SEGMENT_NAME,
  description: 'What fills the context window, as a stacked bar',
  keywords: ['ctx', 'breakdown', 'categories', 'compaction'],
  defaults,
  schema,
  fields: {
    ...sharedFields,
    source: 'Where the categories come from: host, transcript or total',
    categories: 'The categories in use, each with its id and tokens',
    messages: 'The parts of the messages, each with its id and tokens',
  },
  priority: 70,
  words: BAR_WORDS,
  pure: true,
  load: loadFigures,
  render,
  value: ({ data }) => data.percent,
});
