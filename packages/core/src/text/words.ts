import { isFields } from '../api/fields';

/** The phrases of the line itself, which a language and a config know as `line`. */
export const LINE_WORDS = {
  /** Each follows its number: `2d 3h`. */
  units: { day: 'd', hour: 'h', minute: 'm', second: 's' },
  am: (time: string): string => `${time} AM`,
  pm: (time: string): string => `${time} PM`,
  stale: ' (old)',
};

export type LineWords = typeof LINE_WORDS;

function phraseOver(english: unknown, other: unknown): unknown {
  if (typeof english === 'function' && typeof other === 'string')
    return (...values: unknown[]) => other.replace(/\{(\d)\}/g, (_, at) => String(values[Number(at)] ?? ''));
  if (Array.isArray(english))
    return english.map((part, at) => phraseOver(part, Array.isArray(other) ? other[at] : other));
  if (!isFields(english)) return typeof other === typeof english ? other : english;
  if (!isFields(other)) return english;
  return Object.fromEntries(
    Object.entries(english).map(([key, phrase]) => [key, phraseOver(phrase, other[key])]),
  );
}

/** English phrases, with others laid over them in turn. What those lack, or have in the wrong shape, stays as it was. */
export function wordsOver<Words>(english: Words, ...layers: unknown[]): Words {
  // Each phrase keeps its shape, which the checker cannot follow.
  return layers.reduce(phraseOver, english) as Words;
}
