import { describe, expect, test } from 'vitest';
import { workspace } from './fixtures/repository';

function withSubmodule() {
  const { repository, at } = workspace();
  const parent = repository('parent');
  parent.git('submodule', 'add', '--name', 'Lib.one', repository('library').root, 'vendor/my lib');
  parent.commit({});
  return { parent, inner: at('parent/vendor/my lib') };
}

const CHANGES = {
  'an untracked file': ({ inner }) => inner.write('new.txt', 'new\n'),
  'an edit': ({ inner }) => inner.write('a.txt', 'edited\n'),
  'a commit': ({ inner }) => inner.commit({ 'a.txt': 'committed\n' }),
  'a staged commit': ({ parent }) => parent.git('add', 'vendor'),
};

describe('a submodule is as dirty as git status says', () => {
  test.each([
    [[]],
    [['submodule.Lib.one.ignore', 'all']],
    [['submodule.Lib.one.ignore', 'dirty']],
    [['submodule.Lib.one.ignore', 'untracked']],
    [['diff.ignoreSubmodules', 'all']],
    [['--global', 'diff.ignoreSubmodules', 'dirty']],
    [['--file', '.gitmodules', 'submodule.Lib.one.ignore', 'all']],
  ])('with the setting %j', async (setting) => {
    const folders = withSubmodule();
    const { parent } = folders;
    if (setting.length > 0) parent.git('config', ...setting);
    parent.attempt('commit', '--all', '--message', 'Settings');
    let now = 0;
    for (const [name, change] of Object.entries(CHANGES)) {
      change(folders);
      now += 3_600_000;
      const listed = parent.attempt('status', '--porcelain').stdout;
      const { data } = await parent.show({}, { now });
      expect([name, data.dirty, data.files.modified]).toEqual([
        name,
        listed !== '',
        Number(/^.M/.test(listed)),
      ]);
    }
  });

  test('when its own setting overrides the general one', async () => {
    const { parent, inner } = withSubmodule();
    parent.git('config', 'diff.ignoreSubmodules', 'all');
    parent.git('config', 'submodule.Lib.one.ignore', 'none');
    inner.write('a.txt', 'edited\n');
    expect((await parent.show()).text).toBe('main*');
  });

  test('when it is not checked out, or is named by a path outside the tree', async () => {
    const { parent } = withSubmodule();
    parent.git('config', '--file', '.gitmodules', 'submodule.outside.path', '../library');
    parent.commit({});
    parent.git('submodule', 'deinit', '--force', 'vendor');
    expect((await parent.show()).text).toBe('main');
  });
});

test('each kind of change has a mark, and a renamed file counts once', async () => {
  const repo = workspace().repository();
  repo.commit({ '? odd.txt': 'odd\n' });
  repo.git('mv', '? odd.txt', 'even.txt');
  repo.write('a.txt', 'edited\n');
  expect((await repo.show()).data).toMatchObject({
    folder: 'project',
    sha: repo.git('rev-parse', '--short=7', 'HEAD'),
    marks: '+*',
    files: { staged: 1, modified: 1, untracked: 0 },
  });
});

test.each([
  ['git@example.com:ada/widgets.git', { owner: 'ada', name: 'widgets' }],
  ['https://ada:secret@example.com/group/team/widgets/', { owner: 'group/team', name: 'widgets' }],
  ['ssh://git@example.com:2222/ada/widgets.git', { owner: 'ada', name: 'widgets' }],
  ['/srv/git/widgets.git', null],
])('the remote %s is known by its owner and name alone', async (url, origin) => {
  const repo = workspace().repository();
  repo.git('remote', 'add', 'origin', url);
  repo.git('remote', 'add', 'upstream', 'https://example.com/acme/widgets');
  const { data } = await repo.show();
  expect(data).toMatchObject({ origin, upstream: { owner: 'acme' }, isFork: origin !== null });
  expect(JSON.stringify(data)).not.toContain('secret');
});
