// Commits the built plugin to the branch `plugin`, which Claude Code can add as a git marketplace. The checkout and
// its index are left alone, so nothing built ever reaches the main branch.
// Usage: npm run plugin:branch
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { name, version } from '../../package.json';
import { copyPlugin, copyProgram } from './files';

const BRANCH = 'plugin';

const scratch = mkdtempSync(join(tmpdir(), 'statusline-plugin-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function git(...args: string[]): string {
  const env = { ...process.env, GIT_INDEX_FILE: join(scratch, 'index') };
  return execFileSync('git', args, { env, encoding: 'utf8' }).trim();
}

const folder = join(scratch, 'plugin');
copyPlugin(folder);
copyProgram(folder);
git('--work-tree', folder, 'add', '--all', '--force');
const tree = git('write-tree');

// Claude Code updates a marketplace by pulling, so each release follows the last, which may be only on the remote.
const refs = [`refs/heads/${BRANCH}`, `refs/remotes/origin/${BRANCH}`];
const parent = git('for-each-ref', '--sort=-committerdate', '--count=1', '--format=%(objectname)', ...refs);
const isUnchanged = parent !== '' && git('rev-parse', `${parent}^{tree}`) === tree;
const commit = isUnchanged
  ? parent
  : git('commit-tree', tree, ...(parent ? ['-p', parent] : []), '-m', `Build ${name} ${version}`);
git('update-ref', `refs/heads/${BRANCH}`, commit);
console.log(`The branch "${BRANCH}" holds ${name} ${version}. To publish it: git push origin ${BRANCH}`);
