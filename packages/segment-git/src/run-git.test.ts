import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, chmodSync, existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NOW, workspace } from './fixtures/repository';

test('a touched file leaves the index alone, and a held lock is no obstacle', async () => {
  const repo = workspace().repository();
  repo.commit({ 'b.txt': '' });
  repo.touch('a.txt');
  repo.write('b.txt', 'new\n');
  // Making and removing `index.lock` would change the folder's time.
  const times = () => ['.git', '.git/index'].map((path) => statSync(join(repo.root, path)).mtimeMs);
  const before = times();
  expect((await repo.show({ lines: true })).text).toBe('main* +1');
  expect(times()).toEqual(before);

  repo.write('.git/index.lock', '');
  expect((await repo.show({ lines: true, files: true })).text).toBe('main* ~1 +1');
});

describe.skipIf(process.platform === 'win32')("none of a repository's code runs", () => {
  /** A repository with one touched and one changed file, and a script that leaves a mark when it runs. */
  function withScript() {
    const space = workspace();
    const [script, mark] = [join(space.home, 'script'), join(space.home, 'ran')];
    writeFileSync(script, `#!/bin/sh\n: > "${mark}"\nexit 1\n`);
    chmodSync(script, 0o755);
    const repo = space.repository();
    repo.commit({ 'b.txt': '', '.gitattributes': 'a.txt filter=tool\n*.txt diff=tool\n' });
    repo.touch('a.txt');
    repo.write('b.txt', 'new\n');
    /** Also proves that the set-up is real: plain git does run the script. */
    async function showSafely(folder = repo, plain = ['diff', 'HEAD']) {
      const drawn = await folder.show({ lines: true });
      expect(existsSync(mark)).toBe(false);
      folder.attempt(...plain);
      expect(existsSync(mark)).toBe(true);
      return drawn;
    }
    return { ...space, repo, script, mark, showSafely };
  }

  test.each([
    'core.fsmonitor',
    'filter.tool.clean',
    'filter.tool.process',
    'diff.tool.textconv',
    'diff.tool.command',
    'diff.external',
  ])('through %s', async (setting) => {
    const { repo, script, showSafely } = withScript();
    repo.git('config', setting, script);
    if (setting.startsWith('filter')) repo.git('config', 'filter.tool.required', 'true');
    expect((await showSafely()).text).toBe('main* +1');
  });

  test('through an included file', async () => {
    const { repo, script, showSafely } = withScript();
    repo.write('.git/more', `[FILTER "tool"]\nClean = ${script}\n`);
    repo.git('config', 'include.path', 'more');
    expect((await showSafely()).text).toBe('main* +1');
  });

  test("through a worktree's own config", async () => {
    const { repo, script, showSafely } = withScript();
    repo.git('config', 'extensions.worktreeConfig', 'true');
    repo.git('config', '--worktree', 'filter.tool.clean', script);
    expect((await showSafely()).text).toBe('main* +1');
  });

  test.each(['a=b', 'caf\xe9'])(
    'through a filter named %s, which leaves the status unknown',
    async (name) => {
      const { repo, script, showSafely } = withScript();
      repo.write('.gitattributes', Buffer.from(`*.txt filter=${name}\n`, 'latin1'));
      appendFileSync(join(repo.root, '.git/config'), `[filter "${name}"]\nclean = ${script}\n`, 'latin1');
      expect((await showSafely()).text).toBe('main?');
    },
  );

  test('through a hook', async () => {
    const { repo, script, showSafely } = withScript();
    repo.write('.git/hooks/post-index-change', `#!/bin/sh\n${script}\n`);
    chmodSync(join(repo.root, '.git/hooks/post-index-change'), 0o755);
    expect((await showSafely(repo, ['status'])).text).toBe('main* +1');
  });

  test("through a submodule's config", async () => {
    const { repo, repository, at, script, showSafely } = withScript();
    const parent = repository('parent');
    parent.git('submodule', 'add', repo.root, 'vendor');
    parent.commit({});
    parent.write('a.txt', 'one\ntwo\nthree\n');
    at('parent/vendor').git('config', 'filter.tool.clean', script);
    at('parent/vendor').touch('a.txt');
    expect((await showSafely(parent, ['status'])).text).toBe('main* +1');
  });

  test("through a partial clone's fetch of a missing object", async () => {
    const { repo, script, showSafely } = withScript();
    const blob = repo.git('rev-parse', 'HEAD:a.txt');
    rmSync(join(repo.root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
    repo.write('a.txt', 'changed\n');
    repo.git('remote', 'add', 'origin', repo.root);
    repo.git('config', 'remote.origin.promisor', 'true');
    repo.git('config', 'remote.origin.uploadpack', script);
    expect((await showSafely()).data).toMatchObject({ dirty: true, lines: null });
  });

  test('through a program called git, when PATH has a relative entry', async () => {
    const { repo, script, mark } = withScript();
    repo.write('git', `#!/bin/sh\n${script}\n`);
    chmodSync(join(repo.root, 'git'), 0o755);
    expect((await repo.show({}, { env: { PATH: `.:${process.env.PATH}` } })).text).toBe('main*');
    expect(existsSync(mark)).toBe(false);
  });

  test("but the user's own filter does, or its files would look changed", async () => {
    const repo = workspace().repository();
    repo.git('config', '--global', 'filter.upper.clean', 'tr a-z A-Z');
    repo.commit({ '.gitattributes': '*.big filter=upper\n', 'a.big': 'lower\n' });
    repo.touch('a.big');
    expect((await repo.show()).text).toBe('main');
  });
});

describe.skipIf(process.platform === 'win32')('a file whose filter is not run', () => {
  function withOwnFilter() {
    const repo = workspace().repository();
    repo.git('config', 'filter.strip.clean', 'tr -d 0-9');
    repo.commit({ '.gitattributes': '*.nb filter=strip\n', 'a.nb': 'cell 1\n' });
    return repo;
  }

  test('is unknown when only what the filter strips may have changed', async () => {
    const repo = withOwnFilter();
    repo.write('a.nb', 'cell 2\n');
    expect(await repo.show({ lines: true })).toMatchObject({
      text: 'main?',
      data: { dirty: null, marks: null, lines: null, files: { modified: null } },
    });
  });

  test('does not hide another change', async () => {
    const repo = withOwnFilter();
    repo.touch('a.nb');
    repo.write('new', '');
    expect((await repo.show()).text).toBe('main*');
  });

  test('under Git LFS is compared with its pointer, and git-lfs, which writes hooks, is not started', async () => {
    const { repository, home } = workspace();
    const repo = repository();
    const oid = createHash('sha256').update('large').digest('hex');
    repo.git('config', '--global', 'filter.lfs.clean', `printf 'oid sha256:${oid}\\n'`);
    repo.commit({ '.gitattributes': '*.bin filter=lfs\n', 'a.bin': 'large' });
    repo.git('config', '--global', 'filter.lfs.clean', `: > "${join(home, 'ran')}"; git-lfs clean -- %f`);
    repo.touch('a.bin');
    expect(await repo.show({ lines: true })).toMatchObject({ text: 'main', data: { added: 0 } });
    repo.write('a.bin', 'LARGE');
    expect((await repo.show({}, { now: NOW + 10_000 })).text).toBe('main*');
    expect(existsSync(join(home, 'ran'))).toBe(false);
  });
});

describe.skipIf(process.platform === 'win32')('behind a wrapper round git', () => {
  function wrapped(script) {
    const { repository, at, home } = workspace();
    const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    at('bin').write('git', `#!/bin/sh\n${script}\nexec ${real} "$@"\n`);
    chmodSync(join(home, 'bin', 'git'), 0o755);
    return { repo: repository(), home, env: { PATH: `${join(home, 'bin')}:${process.env.PATH}` } };
  }

  test('a git that does not count stashes leaves their number unknown', async () => {
    const { repo, env } = wrapped(
      'for word; do shift; [ "$word" = --show-stash ] || set -- "$@" "$word"; done',
    );
    expect((await repo.show({}, { env })).data.stashes).toBe(0);
    repo.write('a.txt', 'changed');
    repo.git('stash');
    expect((await repo.show({}, { env })).data.stashes).toBeNull();
  });

  test('a repository that git refuses is not shown', async () => {
    const { repo, env } = wrapped('echo "fatal: detected dubious ownership in repository" >&2; exit 128');
    expect((await repo.show({}, { env })).status).toBe('empty');
  });

  test('a costly status is repeated less often, unless Claude has edited a file', async () => {
    const { repo, env, home } = wrapped('case "$*" in *porcelain*) echo >> "$HOME/runs"; sleep 0.5;; esac');
    async function runsAfter(seconds, total_lines_added = 0) {
      const input = { workspace: { current_dir: repo.root }, cost: { total_lines_added } };
      await repo.show({}, { env, input, now: NOW + seconds * 1000 });
      return statSync(join(home, 'runs')).size;
    }
    expect([await runsAfter(0), await runsAfter(8), await runsAfter(8, 1), await runsAfter(90, 1)]).toEqual([
      1, 1, 2, 3,
    ]);
  });
});
