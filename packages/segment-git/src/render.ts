import type { Content, Role, Text, View } from '@statusline-kit/core';
import type { GitData, GitOptions } from './git';
import { SHORT_ID_LENGTH } from './status';
import type { WORDS } from './words';

type GitView = View<GitData, GitOptions, typeof WORDS>;

/** Nothing for zero or unknown. */
function counted(mark: string, count: number | null | undefined, role: Role): Text {
  return count ? { text: ` ${mark}${count}`, role } : null;
}

/** A clean tree has no mark, so one whose state is unknown needs its own. */
function dirtyMark({ data, options }: GitView): Text {
  if (data.dirty) return { text: '*', role: 'warning' };
  return options.status && !data.isBare && data.dirty === null && { text: '?', role: 'muted' };
}

function operationText({ data: { operation, progress }, words }: GitView): Text {
  if (!operation) return null;
  const name = words.operations[operation];
  return { text: progress ? ` ${name} ${progress.step}/${progress.total}` : ` ${name}`, role: 'warning' };
}

function changeCounts({ data: { files, lines }, options, glyph }: GitView): Text {
  return [
    options.files && [
      counted(glyph({ unicode: '●', ascii: '#' }), files?.staged, 'ok'),
      counted('~', files?.modified, 'warning'),
      counted('?', files?.untracked, 'muted'),
    ],
    counted('+', lines?.added, 'ok'),
    counted('-', lines?.removed, 'danger'),
  ];
}

function surroundings({ data: { stashes, worktree }, options, glyph, words }: GitView): Text {
  const place = options.worktree && worktree;
  return [
    options.stash && counted(glyph({ unicode: '≡', ascii: '$' }), stashes, 'muted'),
    place && { text: ` ${words.inWorktree(place)}`, role: 'muted' },
  ];
}

export function render(view: GitView): Content {
  const { data, glyph, truncate } = view;
  const name = data.branch ?? `@${data.commit?.slice(0, SHORT_ID_LENGTH) ?? 'HEAD'}`;
  const head = (text: string): Text => [
    glyph({ unicode: '', ascii: '', nerd: '\ue0a0 ' }),
    { text, role: data.branch ? 'text' : 'warning', ...(data.link && { link: data.link }) },
    dirtyMark(view),
  ];
  const urgent = [
    operationText(view),
    counted(glyph({ unicode: '✗', ascii: '!' }), data.files?.conflicted, 'danger'),
  ];
  const distance = [
    counted(glyph({ unicode: '↑', ascii: '^' }), data.ahead, 'accent'),
    counted(glyph({ unicode: '↓', ascii: 'v' }), data.behind, 'warning'),
  ];
  return {
    forms: [
      [head(name), urgent, distance, changeCounts(view), surroundings(view)],
      [head(name), urgent, distance],
      [head(truncate(name, 24)), urgent],
      head(truncate(name, 12)),
    ],
  };
}
