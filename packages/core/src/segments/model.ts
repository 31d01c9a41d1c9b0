import type { Content, Text } from '../api/content';
import type { Input } from '../api/input';
import { defineSegment } from '../api/segment';
import { INPUT_ONLY_TTL_MS } from './lifetime';

export interface ModelOptions {
  /** Shows the effort level, on models that have one. Default true. */
  effort: boolean;
}

const defaults: ModelOptions = { effort: true };

const KOREAN_EFFORT: Readonly<Record<string, string>> = {
  low: '낮음',
  medium: '보통',
  high: '높음',
  xhigh: '매우 높음',
  max: '최대',
};

function nameOf({ model }: Input): string | null {
  return model.display_name || model.id;
}

/** The model's name and effort level: `Opus 5.6 high`. */
export const model = defineSegment({
  name: 'model',
  defaults,
  priority: 80,
  ttlMs: INPUT_ONLY_TTL_MS,
  value: ({ input }): string | null => nameOf(input),
  render({ input, options, localize }): Content {
    const name = nameOf(input);
    if (!name) return null;
    const level = options.effort ? input.effort.level : null;
    const effort = level && localize({ en: level, ko: KOREAN_EFFORT[level] ?? level });
    const named = (text: string): Text => ({ text, role: 'accent', bold: true });
    const withoutNote = name.replace(/ \(.*\)$/, '');
    const family = /^(?:claude[ -])?([a-z]+)[ -]\d/i.exec(withoutNote)?.[1] ?? withoutNote;
    return {
      forms: [
        [named(name), effort && { text: ` ${effort}`, role: 'muted' }],
        named(withoutNote),
        named(family),
      ],
    };
  },
});
