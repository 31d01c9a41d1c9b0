import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { configOf, machine } from '../fixtures/machine';
import { configsHiddenBy } from './search';

const NAME = 'statusline.config.ts';

test("a config in a project's .claude is found from below, and needs trust", async () => {
  const { resolve, trust, path } = machine({
    [`project/.claude/${NAME}`]: configOf('ours'),
    'project/a/b': '',
  });
  expect((await resolve()).untrusted).toBe(path(`project/.claude/${NAME}`));
  await trust();
  expect(await resolve({ projectDir: path('project/a') })).toMatchObject({ names: ['ours'], notices: [] });
});

test.each(['project', 'home/code'])(
  "one in the home folder's .claude needs no trust in %s",
  async (folder) => {
    const { resolve, path } = machine({ [`home/.claude/${NAME}`]: configOf('mine'), 'home/code/file': '' });
    expect(await resolve({ projectDir: path(folder) })).toMatchObject({ names: ['mine'], notices: [] });
  },
);

test("a profile's config wins over the home folder's, also in a project under it", async () => {
  const { resolve, path, env } = machine({
    [`work/${NAME}`]: configOf('work'),
    [`home/${NAME}`]: configOf('home'),
    [`home/.claude/${NAME}`]: configOf('claude'),
    'home/code/file': '',
  });
  const inProfile = { ...env, CLAUDE_CONFIG_DIR: path('work') };
  const names = async (env) => (await resolve({ projectDir: path('home/code'), env })).names;
  expect([await names(inProfile), await names(env)]).toEqual([['work'], ['home']]);
  expect(await names({ ...env, CLAUDE_CONFIG_DIR: path('home/.claude') })).toEqual(['home']);
  expect(configsHiddenBy(path(`work/${NAME}`), inProfile)).toEqual(
    [`home/${NAME}`, `home/.claude/${NAME}`].map(path),
  );
  rmSync(path(`work/${NAME}`));
  expect(await names(inProfile)).toEqual(['home']);
});

test('the folder itself wins over its .claude, and the losers are known', async () => {
  const losers = ['project/statusline.config.yaml', `project/.claude/${NAME}`];
  const { resolve, path, env } = machine({
    'project/statusline.config.json': { lines: ['eta'] },
    ...Object.fromEntries(losers.map((name) => [name, ''])),
  });
  const { origin, names } = await resolve();
  expect([names, configsHiddenBy(origin.file, env)]).toEqual([['eta'], losers.map(path)]);
});

test('a folder without a config costs one watched path, and one more for a .claude', async () => {
  const { resolve, path } = machine();
  const watchedHere = async () =>
    [...(await resolve()).watched.keys()].filter((each) => each.startsWith(path('project')));
  expect(await watchedHere()).toEqual([path('project')]);
  mkdirSync(path('project/.claude'));
  expect(await watchedHere()).toEqual(['project', 'project/.claude'].map(path));
});

test.skipIf(process.platform === 'win32')(
  "a link to a trusted project's .claude is not trusted",
  async () => {
    const { resolve, trust, path } = machine({
      [`project/.claude/${NAME}`]: configOf('ours'),
      'other/file': '',
    });
    await trust();
    symlinkSync(path('project/.claude'), path('other/.claude'));
    expect((await resolve({ projectDir: path('other') })).isDefault).toBe(true);
  },
);

test("searching runs neither a repository's own cosmiconfig settings nor a $import", async () => {
  const { resolve, path, hasRun } = machine({
    'project/.config/config.js': 'LEAVE_MARK;',
    'project/other.cjs': 'LEAVE_MARK;',
    'project/statusline.config.json': { $import: './other.cjs' },
  });
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(path('project'));
  expect([(await resolve()).problems.length, hasRun(), process.cwd()]).toEqual([1, false, path('project')]);
});
