import type { Display } from '@statusline-kit/core';
import { type Entry, literal } from '../entry';
import { type Kind, type Kinds, onOff, type Source } from './kind';

const git = (display: Display, options: Partial<Entry> = {}): Entry => ({ use: 'git', ...options, display });

/** For what is known without running git. */
const INSTANT = { status: false };

const symbol = ({ metadata }: Source, name: string, usual: string): string =>
  literal(metadata[name] ?? usual);
const added = (source: Source): string => `${symbol(source, 'symbolInsertions', '+')}{added}`;
const removed = (source: Source): string => `${symbol(source, 'symbolDeletions', '-')}{removed}`;

function fileCount(color: string, field: string, prefix: string): Kind {
  return {
    color,
    carry: (source) =>
      git({ format: `${source.label(prefix) ?? ''}{${field}}` }, { when: source.unlessZero(field) }),
  };
}

function fileMark(color: string, field: string, mark: string): Kind {
  return {
    color,
    carry: ({ rawValue, character = mark }) =>
      character || rawValue
        ? git({ format: rawValue ? 'true' : literal(character) }, { when: { field, atLeast: 1 } })
        : 'It has no symbol to show.',
  };
}

function remote(color: string, format: string): Kind {
  return {
    color,
    carry(source) {
      if (source.has('linkToRepo')) source.note('It does not link to the repository.');
      const asFork = { field: 'isFork', equals: true, format: '{origin.owner}' };
      return git({ format, thresholds: source.has('ownerOnlyWhenFork') ? [asFork] : undefined });
    },
  };
}

const pullRequest: Kind = {
  color: 'cyan',
  carry(source) {
    source.note('It shows the open pull request that Claude Code knows of, without its title.');
    const number = `${source.label('PR ') ?? ''}#{number}`;
    if (source.hides('status', 'hideStatus')) return { use: 'pull-request', display: { format: number } };
    const thresholds = [
      { field: 'state', equals: 'approved', format: `${number} APPROVED` },
      { field: 'state', equals: 'changes_requested', format: `${number} CHANGES_REQ` },
    ];
    return { use: 'pull-request', display: { format: `${number} OPEN`, thresholds } };
  },
};

function aheadBehind(source: Source): Entry {
  const ahead = `${symbol(source, 'symbolAhead', '↑')}{ahead}`;
  const behind = `${symbol(source, 'symbolBehind', '↓')}{behind}`;
  const hidesZero = source.metadata.hide === undefined || source.hides('zero');
  const when = hidesZero ? { field: 'isSynced', equals: false } : undefined;
  if (source.rawValue) return git({ format: '{ahead},{behind}' }, { when });
  const thresholds = [
    { field: 'ahead', equals: 0, format: behind },
    { field: 'behind', equals: 0, format: ahead },
    ...(hidesZero ? [] : [{ field: 'isSynced', equals: true, format: ahead + behind }]),
  ];
  return git({ format: ahead + behind, thresholds }, { when });
}

function conflicts(source: Source): Entry {
  const field = 'files.conflicted';
  const { zeroDisplay } = source.metadata;
  const clean = { field, equals: 0, format: symbol(source, 'symbolClean', '✓') };
  return git(
    {
      format: `${source.label(literal(source.character ?? '⚠')) ?? ''}{${field}}`,
      thresholds: zeroDisplay === 'clean' && !source.rawValue ? [clean] : undefined,
    },
    { when: zeroDisplay === 'hidden' ? { field, atLeast: 1 } : source.unlessZero(field) },
  );
}

const hostField = (path: string): Kind => ({ color: 'yellow', carry: () => ({ use: 'field', path }) });

export const GIT: Kinds = {
  'git-branch': {
    color: 'magenta',
    carry({ label, character = '⎇', maxWidth }) {
      const icon = label(character) || undefined;
      const room = maxWidth && Math.max(1, maxWidth - (icon ? 2 : 0));
      // The segment's shorter forms are cut at widths of their own.
      return git(
        { icon, format: room ? '{branch}' : undefined, maxWidth: room },
        { ...INSTANT, worktree: false },
      );
    },
  },
  'git-changes': {
    color: 'yellow',
    carry: (source) =>
      git(
        { format: `(${added(source)},${removed(source)})` },
        { when: source.hides('zero') ? { field: 'dirty' } : undefined },
      ),
  },
  'git-insertions': {
    color: 'green',
    carry: (source) => git({ format: added(source) }, { when: source.unlessZero('added') }),
  },
  'git-deletions': {
    color: 'red',
    carry: (source) => git({ format: removed(source) }, { when: source.unlessZero('removed') }),
  },
  'git-staged-files': fileCount('green', 'files.staged', 'S:'),
  'git-unstaged-files': fileCount('yellow', 'files.modified', 'M:'),
  'git-untracked-files': fileCount('red', 'files.untracked', '?:'),
  'git-staged': fileMark('green', 'files.staged', '+'),
  'git-unstaged': fileMark('yellow', 'files.modified', '*'),
  'git-untracked': fileMark('red', 'files.untracked', '?'),
  'git-clean-status': {
    color: 'green',
    carry: (source) =>
      git(
        source.rawValue
          ? onOff('dirty', 'dirty', 'clean')
          : onOff('dirty', symbol(source, 'symbolDirty', '✗'), symbol(source, 'symbolClean', '✓')),
      ),
  },
  'git-status': {
    color: 'yellow',
    carry({ metadata, note }) {
      if (Object.keys(metadata).some((name) => name.startsWith('symbol'))) note('The marks are always !+*?.');
      return git({ format: '{marks}' });
    },
  },
  'git-root-dir': {
    color: 'cyan',
    carry({ metadata, has, maxWidth, note }) {
      if (metadata.linkToIDE || has('linkToCursor')) note('It does not link to your editor.');
      return git({ format: '{folder}', maxWidth }, INSTANT);
    },
  },
  'git-worktree': {
    color: 'blue',
    carry: ({ label, character = '\u{16830}' }) =>
      git(
        {
          icon: label(character) || undefined,
          format: '{worktree}',
          thresholds: [{ field: 'worktree', equals: null, format: 'main' }],
        },
        INSTANT,
      ),
  },
  'git-ahead-behind': { color: 'cyan', carry: aheadBehind },
  'git-conflicts': { color: 'red', carry: conflicts },
  'git-sha': { carry: () => git({ format: '{sha}' }) },
  'git-origin-owner': remote('cyan', '{origin.owner}'),
  'git-origin-repo': remote('cyan', '{origin.name}'),
  'git-origin-owner-repo': remote('cyan', '{origin.owner}/{origin.name}'),
  'git-upstream-owner': remote('magenta', '{upstream.owner}'),
  'git-upstream-repo': remote('magenta', '{upstream.name}'),
  'git-upstream-owner-repo': remote('magenta', '{upstream.owner}/{upstream.name}'),
  'git-is-fork': {
    color: 'yellow',
    carry: ({ label, hides }) =>
      git(
        { label: label('isFork:'), format: '{isFork}' },
        { when: hides('not-fork', 'hideWhenNotFork') ? { field: 'isFork' } : undefined },
      ),
  },
  'git-review': pullRequest,
  'git-pr': pullRequest,
  'git-ci-status': {
    carry: () => 'It needs the network. A command segment can show the output of "gh pr checks".',
  },
  'worktree-name': hostField('worktree.name'),
  'worktree-branch': hostField('worktree.branch'),
  'worktree-original-branch': hostField('worktree.original_branch'),
  'worktree-mode': {
    color: 'yellow',
    carry({ rawValue, character = '⎇', note }) {
      if (rawValue) note('It is hidden outside a worktree.');
      const format = rawValue ? 'true' : literal(character);
      return format
        ? { use: 'field', path: 'worktree.name', display: { format } }
        : 'It has no symbol to show.';
    },
  },
};
