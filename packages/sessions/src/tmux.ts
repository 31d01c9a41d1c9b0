import type { WindowSummary } from '@statusline-kit/core';
import { windowLabel } from '@statusline-kit/core';
import { cleanText, rulers } from '@statusline-kit/core/internal';
import { WINDOW_WORDS, type WindowWords } from './words';

const NAME_CELLS = 20;

/** tmux reads a program's output for formats, and then for styles. Each pass takes `##` for `#`. */
function asTmuxText(text: string): string {
  // The first pass leaves alone the `#`s that stand before a `[`.
  return text.replace(/#+\[?/g, (run) => run.replaceAll('#', run.endsWith('[') ? '##' : '####'));
}

/** `1 waiting (Fix the login) · 2 working`, or nothing when every window is idle. */
export function tmuxLine(windows: readonly WindowSummary[], words: WindowWords = WINDOW_WORDS): string {
  const parts = (['waiting', 'failed', 'working', 'done'] as const).flatMap((state) => {
    const [first, ...others] = windows.filter((window) => window.state === state);
    if (!first) return [];
    const count = words.counted(others.length + 1, words.states[state]);
    const more = others.length > 0 ? ` +${others.length}` : '';
    return state === 'waiting' || state === 'failed'
      ? `${count} (${rulers[1].truncate(cleanText(windowLabel(first)), NAME_CELLS, '…')}${more})`
      : count;
  });
  return asTmuxText(parts.join(' · '));
}
