import type { Kind, Kinds, Source } from './kind';

/** Only a count of changed lines is worth a snapshot of the working copy. */
const log = (revision: string, template: string): string =>
  `jj log ${template.includes('diff') ? '' : '--ignore-working-copy '}--no-graph -r '${revision}' -T '${template}'`;

const ADDED = 'diff.stat().total_added()';
const REMOVED = 'diff.stat().total_removed()';

/** A symbol as a string of jj's templates, inside the shell's single quotes. */
const symbol = ({ metadata }: Source, name: string, usual: string): string =>
  JSON.stringify(metadata[name] ?? usual).replaceAll("'", "'\\''");

function jj(color: string, command: (source: Source) => string, usualIcon?: string): Kind {
  return {
    color,
    carry(source) {
      source.note('It runs jj through a POSIX shell.');
      const icon = usualIcon && source.label(source.character ?? usualIcon);
      // Outside a repository jj fails, and there is nothing to show.
      return {
        use: 'command',
        command: `${command(source)} 2>/dev/null || true`,
        display: { icon: icon || undefined },
      };
    },
  };
}

export const JJ: Kinds = {
  'jj-bookmarks': jj('magenta', () => log('latest(heads(::@ & bookmarks()))', 'bookmarks.join(", ")'), '🔖'),
  'jj-workspace': jj(
    'blue',
    () => `jj workspace list --ignore-working-copy -T 'if(target.current_working_copy(), name)'`,
    '◆',
  ),
  'jj-root-dir': jj('cyan', () => 'basename "$(jj root --ignore-working-copy 2>/dev/null)"'),
  'jj-revision': jj('green', () => log('@', 'change_id.shortest()'), '\uf1fa'),
  'jj-description': jj('white', () => log('@', 'coalesce(description.first_line(), "(no description)")')),
  'jj-insertions': jj('green', (source) =>
    log('@', `${symbol(source, 'symbolInsertions', '+')} ++ ${ADDED}`),
  ),
  'jj-deletions': jj('red', (source) => log('@', `${symbol(source, 'symbolDeletions', '-')} ++ ${REMOVED}`)),
  'jj-changes': jj('yellow', (source) => {
    const [plus, minus] = [symbol(source, 'symbolInsertions', '+'), symbol(source, 'symbolDeletions', '-')];
    return log('@', `concat("(", ${plus}, ${ADDED}, ",", ${minus}, ${REMOVED}, ")")`);
  }),
};
