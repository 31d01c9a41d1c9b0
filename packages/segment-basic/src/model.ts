import { type Content, defineSegment, type Text } from '@statusline-kit/core';
import { wordFor } from './word-for';

const WORDS = {
  fast: 'fast',
  efforts: { low: 'low', medium: 'medium', high: 'high', xhigh: 'xhigh', max: 'max' },
};

export type ModelOptions = {
  effort: boolean;
};

interface ModelData {
  /** Without a note in brackets, such as "(1M context)". */
  name: string;
  fullName: string;
  effort: string | null;
  isFast: boolean;
}

const defaults: ModelOptions = { effort: true };

/** The name of the model that answers, its effort level, and fast mode, which costs more: `Opus 5.6 high fast`. */
export const model = defineSegment({
  name: 'model',
  description: "The model's name, thinking effort and fast mode",
  keywords: ['opus', 'sonnet', 'haiku', 'effort', 'thinking', 'fast'],
  defaults,
  schema: { effort: { description: 'Shows the effort level, on models that have one.' } },
  fields: {
    name: 'The name, without a note in brackets',
    fullName: 'The name with its note',
    effort: 'The effort level',
    isFast: 'Whether fast mode is on',
  },
  priority: 80,
  words: WORDS,
  pure: true,
  async load({ input, transcript }): Promise<ModelData | null> {
    // The name is worth showing even when the transcript cannot be read.
    const reply = await transcript.reply().catch(() => null);
    const fullName = reply?.substitute ?? (input.model.display_name || input.model.id);
    if (!fullName) return null;
    const name = fullName.replace(/ \(.*\)$/, '');
    return { name, fullName, effort: input.effort.level, isFast: input.fast_mode === true };
  },
  value: ({ data }): string => data.fullName,
  render({ data, options, words }): Content {
    const level = options.effort ? data.effort : null;
    const effort = level && wordFor(level, words.efforts);
    const named = (text: string): Text => ({ text, role: 'accent', bold: true });
    const family = /^(?:claude[ -])?([a-z]+)[ -]\d/i.exec(data.name)?.[1] ?? data.name;
    const fast: Text = data.isFast && { text: ` ${words.fast}`, role: 'warning' };
    return {
      forms: [
        [named(data.fullName), effort && { text: ` ${effort}`, role: 'muted' }, fast],
        [named(data.name), fast],
        [named(family), fast],
      ],
    };
  },
});
