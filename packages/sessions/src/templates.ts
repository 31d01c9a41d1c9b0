import { type Config, isFields } from '@statusline-kit/core';
import { type Build, cleanText, LINE_WORDS, wordsOf } from '@statusline-kit/core/internal';
import { REPORT_NAME, REPORT_WORDS } from '@statusline-kit/segment-context-bar/commands';
import { WINDOW_WORDS } from './words';

/** Phrases as JSON that `wordsOver` takes. Each function must only set its arguments into one text. */
function asTemplates(words: unknown): unknown {
  if (typeof words === 'function') return asTemplates(words('{0}', '{1}'));
  if (Array.isArray(words)) return words.map(asTemplates);
  if (!isFields(words)) return cleanText(String(words));
  return Object.fromEntries(Object.entries(words).map(([key, phrase]) => [key, asTemplates(phrase)]));
}

/** A config's phrases for what is drawn outside the line: the list of windows, and the plugin's band and pane. */
export function templatesOf(config: Config, build?: Build): unknown {
  const english = { line: LINE_WORDS, windows: WINDOW_WORDS, [REPORT_NAME]: REPORT_WORDS };
  return Object.fromEntries(
    Object.entries(english).map(([name, words]) => [name, asTemplates(wordsOf(name, words, config, build))]),
  );
}
