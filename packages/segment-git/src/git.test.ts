import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { conformance, draw } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { diverge, gitIsAtLeast, NOW, workspace } from './fixtures/repository';
import { git } from './git';

conformance(test, git({ files: true, lines: true }), {
  input: { workspace: { current_dir: import.meta.dirname } },
});

describe('the head', () => {
  test('is drawn at once, with a mark that the rest is unknown, even while git hangs', async () => {
    const drawn = await workspace()
      .repository()
      .show({}, { settle: false, exec: { git: 'hang' } });
    expect(drawn).toMatchObject({ status: 'ok', text: 'main?', data: { branch: 'main', dirty: null } });
  });

  test('is found from a folder inside the repository, and not from one outside', async () => {
    const { repository, at } = workspace();
    repository().git('switch', '--create', '機能/상태');
    expect((await at('project/src/api').show()).text).toBe('機能/상태');
    expect((await at('elsewhere').show()).status).toBe('empty');
  });

  test('is the commit when detached', async () => {
    const repo = workspace().repository();
    repo.git('switch', '--detach');
    const commit = repo.git('rev-parse', 'HEAD');
    expect(await repo.show()).toMatchObject({
      text: `@${commit.slice(0, 7)}`,
      data: { branch: null, commit },
    });
  });

  test('is the branch to be before the first commit', async () => {
    const repo = workspace().at('new');
    repo.git('init');
    repo.write('a.txt', 'one\ntwo\n');
    repo.git('add', '.');
    expect((await repo.show({ lines: true })).text).toBe('main* +2');
  });

  test("is a linked worktree's own, with its name", async () => {
    const { repository, at } = workspace();
    repository().git('worktree', 'add', '-b', 'fix', '../hotfix');
    expect((await at('hotfix').show()).text).toBe('fix in hotfix');
    expect((await at('hotfix').show({ worktree: false })).text).toBe('fix');
  });

  test("is a submodule's own, with no link to the project's remote", async () => {
    const { repository, at } = workspace();
    const library = repository('library', '--initial-branch=trunk');
    const project = repository();
    project.git('submodule', 'add', library.root, 'vendor');
    const drawn = await at('project/vendor').show({}, { workspace: { project_dir: project.root } });
    expect(drawn).toMatchObject({ text: 'trunk', data: { worktree: null, link: null } });
  });

  test('is not drawn from a damaged HEAD', async () => {
    const repo = workspace().repository();
    repo.write('.git/HEAD', 'garbage');
    expect((await repo.show()).status).toBe('empty');
  });

  test.each([
    ['github.com', 'https://github.com/acme/widgets/tree/fix/%2312'],
    ['ssh.github.com', 'https://github.com/acme/widgets/tree/fix/%2312'],
    ['ssh.github.com:443', 'https://github.com/acme/widgets/tree/fix/%2312'],
    ['gitlab.example.com', 'https://gitlab.example.com/acme/widgets/-/tree/fix/%2312'],
  ])('links to its page on %s', async (host, link) => {
    const repo = workspace().repository();
    repo.git('switch', '--create', 'fix/#12');
    const drawn = await repo.show({}, { workspace: { repo: { host, owner: 'acme', name: 'widgets' } } });
    expect(drawn.styledLines[0]).toContain(`]8;;${link}`);
  });

  const linkOf = async (repo, host) =>
    (await repo.show({}, { workspace: { repo: { host, owner: 'acme', name: 'widgets' } } })).data.link;

  test.each([
    'ssh.dev.azure.com',
    'work',
    'github.com-work',
    'github.work',
    'gitlab.my.alias',
    'git.example.com',
  ])('has no link where the remote is reached by SSH at %s', async (host) => {
    const { repository, at } = workspace();
    at('.ssh').write('config', 'Host gitlab.my.alias\n  HostName gitlab.com\n');
    const repo = repository();
    repo.git('remote', 'add', 'origin', `git@${host}:acme/widgets.git`);
    expect(await linkOf(repo, host)).toBeNull();
  });

  test("links to the repository's page on a forge that is unknown, and until the branch is pushed", async () => {
    const repo = workspace().repository();
    repo.git('remote', 'add', 'origin', 'https://ada:secret@git.example.com/acme/widgets.git');
    expect(await linkOf(repo, 'git.example.com')).toBe('https://git.example.com/acme/widgets');
    repo.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    repo.git('pack-refs', '--all');
    repo.git('switch', '--create', 'new');
    expect(await linkOf(repo, 'github.com')).toBe('https://github.com/acme/widgets');
    repo.git('update-ref', 'refs/remotes/origin/new', 'HEAD');
    expect(await linkOf(repo, 'github.com')).toBe('https://github.com/acme/widgets/tree/new');
  });

  test('is the nearest bookmark where jj shares the folder', async () => {
    const repo = workspace().repository();
    repo.git('switch', '--detach');
    expect((await repo.show()).text).toMatch(/^@/);
    repo.write('.jj/.gitignore', '/*');
    repo.commit({ 'b.txt': 'on top' });
    expect((await repo.show()).text).toBe('main');
  });

  test('has no mark at the top of a bare clone and its worktrees', async () => {
    const { repository, at } = workspace();
    const top = at('top');
    top.git('clone', '--bare', repository().root, '.bare');
    top.write('.git', 'gitdir: ./.bare\n');
    expect(await top.show()).toMatchObject({ text: 'main', data: { problem: null, isBare: true } });
  });
});

const formats = [['files'], ...(gitIsAtLeast(2, 45) ? [['reftable', '--ref-format=reftable']] : [])];

describe.each(formats)('an operation in progress, with refs in %s', (_, ...flags) => {
  test.each([
    ['rebase main', 'topic* rebase 1/2 ✗1'],
    ['rebase --apply main', 'topic* rebase 1/2 ✗1'],
    ['merge main', 'topic* merge ✗1'],
    ['cherry-pick main', 'topic* cherry-pick ✗1'],
    ['revert main', 'topic* revert ✗1'],
    ['bisect start', 'topic bisect'],
  ])('after git %s is %s', async (command, shown) => {
    const repo = diverge(workspace().repository('project', ...flags));
    repo.attempt(...command.split(' '));
    expect(await repo.show()).toMatchObject({ text: shown, data: { branch: 'topic' } });
  });
});

test.skipIf(!gitIsAtLeast(2, 45))(
  'a switch in a reftable is noticed, though HEAD stays the same',
  async () => {
    const { repository, at } = workspace();
    const repo = repository('project', '--ref-format=reftable');
    expect((await repo.show()).text).toBe('main');
    repo.git('switch', '--create', 'topic');
    expect((await repo.show()).text).toBe('topic');
    repo.git('worktree', 'add', '--detach', '../review');
    expect((await at('review').show()).text).toMatch(/^@[0-9a-f]{7} in review$/);
  },
);

describe('the status', () => {
  function busyClone() {
    const { repository, at } = workspace();
    const origin = repository('origin');
    const clone = at('clone');
    clone.git('clone', origin.root, '.');
    origin.commit({ 'theirs.txt': '' });
    clone.git('fetch');
    clone.commit({ 'b.txt': '' });
    clone.commit({ 'c.txt': '' });
    clone.write('a.txt', 'stashed\n');
    clone.git('stash');
    clone.write('b.txt', 'staged\n');
    clone.git('add', '.');
    clone.write('a.txt', 'one\n2\n3\n');
    clone.write('new.txt', 'untracked\n');
    return clone;
  }

  test.skipIf(!gitIsAtLeast(2, 35))('has the distance, files, lines and stashes, and shrinks', async () => {
    const { show } = busyClone();
    const all = { files: true, lines: true };
    expect((await show()).text).toBe('main* ↑2 ↓1 ≡1');
    expect((await show(all)).text).toBe('main* ↑2 ↓1 ●1 ~1 ?1 +3 -1 ≡1');
    expect((await show(all, { config: { glyphs: 'ascii' } })).text).toBe('main* ^2 v1 #1 ~1 ?1 +3 -1 $1');
    expect((await show(all, { width: 15 })).text).toBe('main* ↑2 ↓1');
    expect((await show(all, { width: 8 })).text).toBe('main*');
  });

  test.each([
    [[{}, { files: true }, { stash: false, ttlMs: 9000 }], ['main*', 'main* ~1', 'main*'], 1],
    [
      [{ lines: true }, { status: false }, { lines: true, files: true }],
      ['main* +1', 'main', 'main* ~1 +1'],
      1,
    ],
    [[{}, { lines: true }, { files: true }], ['main*', 'main* +1', 'main* ~1'], 2],
  ])('is shared by the segments %j', async (options, texts, runs) => {
    const { home, repository } = workspace();
    const { root, write } = repository();
    write('a.txt', 'one\ntwo\nthree\n');
    const trace = join(home, 'trace');
    const { segments } = await draw(
      { lines: [options.map((each) => git(each))] },
      { home, input: { workspace: { current_dir: root } }, env: { GIT_TRACE: trace } },
    );
    expect(segments.map(({ text }) => text)).toEqual(texts);
    expect(readFileSync(trace, 'utf8').match(/built-in: git status/g)).toHaveLength(runs);
  });

  test('is taken again two seconds before ttlMs is over, and no sooner', async () => {
    const repo = workspace().repository();
    await repo.show();
    repo.write('a.txt', 'saved');
    expect((await repo.show({}, { now: NOW + 2900 })).text).toBe('main');
    expect((await repo.show({}, { now: NOW + 3100 })).text).toBe('main*');
  });

  test.each(['commit --all --message Save', 'switch --create topic', 'stash', 'checkout .'])(
    'is unknown, and not the old one, right after git %s',
    async (command) => {
      const repo = workspace().repository();
      repo.write('a.txt', 'changed');
      expect((await repo.show()).data.dirty).toBe(true);
      repo.git(...command.split(' '));
      expect((await repo.show({}, { settle: false })).data.dirty).toBeNull();
    },
  );

  test('is unknown, with the cause, when git fails or is missing', async () => {
    const broken = workspace().repository();
    broken.write('.git/index', 'garbage');
    expect(await broken.show()).toMatchObject({
      text: 'main?',
      data: { problem: expect.stringMatching(/index/) },
    });
    const repo = workspace().repository();
    expect((await repo.show({}, { env: { PATH: repo.root } })).text).toBe('main?');
  });

  test('is of the repository that GIT_DIR names, as for git', async () => {
    const { repository } = workspace();
    const [repo, other] = [repository(), repository('other')];
    rmSync(join(other.root, 'a.txt'));
    const env = { GIT_DIR: join(other.root, '.git'), GIT_WORK_TREE: other.root };
    expect((await repo.show({}, { env })).text).toBe('main*');
  });

  test('is not asked for when it is turned off', async () => {
    const repo = workspace().repository();
    repo.write('a.txt', 'changed');
    expect(await repo.show({ status: false })).toMatchObject({ text: 'main', data: { dirty: null } });
  });
});
