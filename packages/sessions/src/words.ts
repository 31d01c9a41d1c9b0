import { fieldAt } from '@statusline-kit/core';
import { LINE_WORDS, type LineWords, openDiskCache, under, wordsOver } from '@statusline-kit/core/internal';

/** The phrases of `statusline sessions`, which a language and a config know as `windows`. */
export const WINDOW_WORDS = {
  titles: {
    name: 'NAME',
    host: 'AGENT',
    folder: 'FOLDER',
    branch: 'BRANCH',
    state: 'STATE',
    where: 'WHERE',
    since: 'FOR',
    progress: 'PROGRESS',
    left: 'LEFT',
    cost: 'COST',
    context: 'CONTEXT',
  },
  states: { waiting: 'waiting', failed: 'failed', working: 'working', done: 'done', idle: 'idle' },
  /** What a window waits for, or why it failed, by the English words. */
  reasons: {
    'permission prompt': 'permission prompt',
    'input needed': 'input needed',
    'dialog open': 'dialog open',
    'no credit': 'no credit',
    'plan limit': 'plan limit',
    'rate limit': 'rate limit',
    'sign-in needed': 'sign-in needed',
    overloaded: 'overloaded',
    'context too long': 'context too long',
  },
  counted: (count: number, state: string): string => `${count} ${state}`,
  keys: '↑↓ choose   Enter go there   q quit',
  none: 'No window is open.',
  more: (count: number): string => `… and ${count} more`,
};

export type WindowWords = typeof WINDOW_WORDS;

export interface ListWords {
  windows: WindowWords;
  line: LineWords;
}

export function reasonIn({ reasons }: WindowWords, waitingFor: string): string {
  return Object.entries(reasons).find(([own]) => own === waitingFor)?.[1] ?? waitingFor;
}

/** The plugin reads this file too. */
const KEY = 'statusline-kit';

/** Leaves a config's phrases for those that have no time to load it, or no means. */
export function saveWords(state: string, templates: unknown): void {
  const cache = openDiskCache(under(state, 'words'));
  if (JSON.stringify(cache.get(KEY)) !== JSON.stringify(templates)) cache.set(KEY, templates);
}

export function listWordsIn(templates: unknown): ListWords {
  return {
    windows: wordsOver(WINDOW_WORDS, fieldAt(templates, 'windows')),
    line: wordsOver(LINE_WORDS, fieldAt(templates, 'line')),
  };
}

/** Those of the config that an engine loaded last. `undefined` before any has. */
export function savedWords(state: string): ListWords | undefined {
  const templates = openDiskCache(under(state, 'words')).get(KEY);
  return templates === undefined ? undefined : listWordsIn(templates);
}
