import type { Content } from '../api/content';
import { defineSegment } from '../api/segment';
import { labelledName } from './labelled-name';

/** The output style, unless it is the default one. */
export const outputStyle = defineSegment({
  name: 'output-style',
  description: 'The output style, unless it is the default',
  defaults: {},
  priority: 25,
  value: ({ input }): string | null => input.output_style.name,
  render(view): Content {
    const { name } = view.input.output_style;
    if (!name || name.toLowerCase() === 'default') return null;
    return labelledName(view.words.outputStyle.label, name, view);
  },
});
