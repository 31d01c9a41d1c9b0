import { type Content, defineSegment, type Text } from '@statusline-kit/core';
import { wordFor } from './word-for';

const WORDS = { efforts: { low: 'low', medium: 'medium', high: 'high', xhigh: 'xhigh', max: 'max' } };

export type ModelOptions = {
  effort: boolean;
};

interface ModelData {
  /** Without a note in brackets, such as "(1M context)". */
  name: string;
  fullName: string;
  effort: string | null;
}

const defaults: ModelOptions = { effort: true };

/** The name of the model that answers, and its effort level: `Opus 5.6 high`. */
export const model = defineSegment({
  name: 'model',
  description: "The model's name and thinking effort",
  defaults,
  schema: { effort: { description: 'Shows the effort level, on models that have one.' } },
  fields: {
    name: 'The name, without a note in brackets',
    fullName: 'The name with its note',
    effort: 'The effort level',
  },
  priority: 80,
  words: WORDS,
  pure: true,
  async load({ input, transcript }): Promise<ModelData | null> {
    // The name is worth showing even when the transcript cannot be read.
    const reply = await transcript.reply().catch(() => null);
    const fullName = reply?.substitute ?? (input.model.display_name || input.model.id);
    return fullName ? { name: fullName.replace(/ \(.*\)$/, ''), fullName, effort: input.effort.level } : null;
  },
  value: ({ data }): string => data.fullName,
  render({ data, options, words }): Content {
    const level = options.effort ? data.effort : null;
    const effort = level && wordFor(level, words.efforts);
    const named = (text: string): Text => ({ text, role: 'accent', bold: true });
    const family = /^(?:claude[ -])?([a-z]+)[ -]\d/i.exec(data.name)?.[1] ?? data.name;
    return {
      forms: [
        [named(data.fullName), effort && { text: ` ${effort}`, role: 'muted' }],
        named(data.name),
        named(family),
      ],
    };
  },
});
