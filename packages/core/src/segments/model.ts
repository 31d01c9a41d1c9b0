import type { Content, Text } from '../api/content';
import type { Input } from '../api/input';
import { defineSegment } from '../api/segment';
import { wordFor } from '../text/words';

/** The options of `model`. */
export interface ModelOptions {
  /** Shows the effort level, on models that have one. Default true. */
  effort: boolean;
}

interface ModelData {
  /** Without a note in brackets, such as "(1M context)". */
  name: string;
  effort: string | null;
}

const defaults: ModelOptions = { effort: true };

function nameOf({ model }: Input): string | null {
  return model.display_name || model.id;
}

/** The model's name and effort level: `Opus 5.6 high`. */
export const model = defineSegment({
  name: 'model',
  description: "The model's name and thinking effort",
  defaults,
  schema: { effort: { description: 'Shows the effort level, on models that have one.' } },
  fields: { name: 'The name, without a note in brackets', effort: 'The effort level' },
  priority: 80,
  load({ input }): ModelData | null {
    const name = nameOf(input)?.replace(/ \(.*\)$/, '');
    return name ? { name, effort: input.effort.level } : null;
  },
  value: ({ input }): string | null => nameOf(input),
  render({ data, input, options, words }): Content {
    const name = nameOf(input) ?? data.name;
    const level = options.effort ? data.effort : null;
    const effort = level && wordFor(level, words.model.efforts);
    const named = (text: string): Text => ({ text, role: 'accent', bold: true });
    const family = /^(?:claude[ -])?([a-z]+)[ -]\d/i.exec(data.name)?.[1] ?? data.name;
    return {
      forms: [
        [named(name), effort && { text: ` ${effort}`, role: 'muted' }],
        named(data.name),
        named(family),
      ],
    };
  },
});
