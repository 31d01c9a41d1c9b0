import { type Content, defineSegment } from '@statusline-kit/core';
import { labelledName } from './labelled-name';

const WORDS = { label: 'style' };

/** The output style, unless it is the default one. */
export const outputStyle = defineSegment({
  name: 'output-style',
  description: 'The output style, unless it is the default',
  keywords: ['persona'],
  defaults: {},
  priority: 25,
  words: WORDS,
  pure: true,
  value: ({ input }): string | null => input.output_style.name,
  render(view): Content {
    const { name } = view.input.output_style;
    if (!name || name.toLowerCase() === 'default') return null;
    return labelledName(view.words.label, name, view);
  },
});
