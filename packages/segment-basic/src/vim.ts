import { type Content, defineSegment, type Role } from '@statusline-kit/core';
import { wordFor } from './word-for';

const WORDS = {
  modes: { NORMAL: 'NORMAL', INSERT: 'INSERT', VISUAL: 'VISUAL', 'VISUAL LINE': 'VISUAL LINE' },
};

interface VimData {
  mode: string;
  initials: string;
}

function roleOf(mode: string): Role {
  if (mode === 'INSERT') return 'ok';
  return mode.startsWith('VISUAL') ? 'warning' : 'accent';
}

/** The prompt's vim mode, when vim mode is on. */
export const vim = defineSegment({
  name: 'vim',
  description: "The prompt's vim mode",
  keywords: ['mode', 'insert'],
  defaults: {},
  fields: { mode: 'The mode, such as INSERT', initials: 'Its initials, such as I' },
  priority: 55,
  words: WORDS,
  pure: true,
  load({ input }): VimData | null {
    const mode = input.vim.mode?.toUpperCase();
    return mode ? { mode, initials: mode.replace(/(\w)\w*\W*/g, '$1') } : null;
  },
  value: ({ input }): string | null => input.vim.mode,
  render({ data: { mode, initials }, words }): Content {
    const texts = [wordFor(mode, words.modes), initials];
    return { forms: texts.map((text) => ({ text, role: roleOf(mode), bold: true })) };
  },
});
