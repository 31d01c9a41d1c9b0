import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { workspace } from './fixtures/repository';

/** Each makes a repository, and gives the folder that it is checked out in. */
const LAYOUTS = {
  plain: ({ repository }) => repository(),
  unborn({ at }) {
    at('project').git('init');
    return at('project');
  },
  worktree({ repository, at }) {
    repository('first').git('worktree', 'add', '../project');
    return at('project');
  },
  separate: ({ repository, home }) => repository('project', '--separate-git-dir', join(home, 'elsewhere')),
  'bare with a worktree'({ repository, at }) {
    at('top').git('clone', '--bare', repository('first').root, '.bare');
    at('top').write('.git', 'gitdir: ./.bare\n');
    at('top').git('worktree', 'add', 'project');
    return at('top/project');
  },
};

function addRepository(repo, path) {
  repo.write(`${path}/inner.txt`, 'inner');
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Inner']]) repo.git('-C', path, ...args);
}

const STEPS = {
  edit: (repo) => repo.write('a.txt', 'edited\n'),
  touch: (repo) => existsSync(join(repo.root, 'a.txt')) && repo.touch('a.txt'),
  remove: (repo) => rmSync(join(repo.root, 'a.txt'), { force: true }),
  chmod: (repo) => existsSync(join(repo.root, 'a.txt')) && chmodSync(join(repo.root, 'a.txt'), 0o755),
  create: (repo) => repo.write('sub/새 file', 'new'),
  ignore: (repo) => repo.write('.gitignore', 'sub/\n'),
  stage: (repo) => repo.attempt('add', '--all'),
  commit: (repo) =>
    [
      ['add', '--all'],
      ['commit', '-m', 'More'],
    ].map((args) => repo.attempt(...args)),
  stash: (repo) => repo.attempt('stash', '--include-untracked'),
  branch: (repo) => repo.attempt('switch', '--create', 'fix/상태'),
  detach: (repo) => repo.attempt('switch', '--detach'),
  pack: (repo) => repo.attempt('pack-refs', '--all'),
  'hide untracked files': (repo) => repo.git('config', 'status.showUntrackedFiles', 'no'),
  'commit a repository inside'(repo) {
    if (!existsSync(join(repo.root, 'vendor'))) addRepository(repo, 'vendor');
    STEPS.commit(repo);
  },
  'edit inside it': (repo) =>
    existsSync(join(repo.root, 'vendor/.git')) && repo.write('vendor/inner.txt', 'edited'),
  'add a file to it': (repo) => existsSync(join(repo.root, 'vendor/.git')) && repo.write('vendor/more', ''),
  'commit a filtered file'(repo) {
    repo.git('config', 'filter.strip.clean', 'tr -d 0-9');
    repo.write('.gitattributes', '*.nb filter=strip\n');
    repo.write('a.nb', 'cell 1\n');
    STEPS.commit(repo);
  },
  'change what is stripped': (repo) => repo.write('a.nb', 'cell 2\n'),
  'lengthen what is stripped': (repo) => repo.write('a.nb', 'cell 222\n'),
};

/** Each gives the folder that Claude works in, and any variables. */
const PLACES = {
  top: ({ root }) => [root],
  below: ({ root }) => [join(root, 'deep', 'er')],
  above: ({ root }) => [join(root, '..')],
  'in the git folder': (repo) => [join(repo.git('rev-parse', '--absolute-git-dir'), 'logs')],
  'through a link'({ root }, home) {
    mkdirSync(join(root, 'deep'), { recursive: true });
    symlinkSync(join(root, 'deep'), join(home, 'link'), 'junction');
    return [join(home, 'link')];
  },
  'under a .git that is no repository'(repo) {
    repo.write('deep/.git/HEAD', 'ref: refs/heads/false\n');
    return [join(repo.root, 'deep')];
  },
  'under a .git that points nowhere'(repo) {
    repo.write('deep/.git', 'gitdir: gone\n');
    return [join(repo.root, 'deep')];
  },
  'under a ceiling': ({ root }) => [join(root, 'deep'), { GIT_CEILING_DIRECTORIES: root }],
  'named by variables': (repo, home) => [
    join(home, 'outside'),
    { GIT_DIR: repo.git('rev-parse', '--absolute-git-dir'), GIT_WORK_TREE: repo.root },
  ],
};

const oneOf = (table) => fc.constantFrom(...Object.keys(table));

test.skipIf(process.platform === 'win32')(
  "the branch and the dirty state are git's own",
  async () => {
    const cases = fc.tuple(
      oneOf(LAYOUTS),
      fc.array(oneOf(STEPS), { maxLength: 6, size: 'max' }),
      oneOf(PLACES),
    );
    const property = fc.asyncProperty(cases, async ([layout, steps, place]) => {
      const space = workspace();
      const repo = LAYOUTS[layout](space);
      for (const step of steps) STEPS[step](repo);
      const [cwd, env] = PLACES[place](repo, space.home);
      mkdirSync(cwd, { recursive: true });

      const { status, data } = await repo.show({}, { env, workspace: { current_dir: cwd } });
      const ask = (...args) => space.gitIn(cwd, env, ...args);
      if (ask('rev-parse', '--git-dir').status !== 0) return void expect(status).toBe('empty');
      expect(data).toMatchObject({
        branch: ask('branch', '--show-current').stdout.trim() || null,
        problem: null,
      });
      const changes = ask('status', '--porcelain');
      const dirty = changes.status === 0 ? changes.stdout !== '' : null;
      expect(steps.includes('commit a filtered file') ? [dirty, null] : [dirty]).toContain(data.dirty);
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 20270101),
      numRuns: Number(process.env.RUNS ?? 80),
    });
  },
  900_000,
);
