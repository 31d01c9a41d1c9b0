import { expect, test } from 'vitest';
import { configOf, factory, machine } from './fixtures/machine';
import { presets } from './presets';

const HOME = 'home/statusline.config.json';
const PROJECT = 'project/statusline.config.json';
const MINE = { theme: 'nord', budgetMs: 50, lines: [['model'], ['git']] };

test("a project's keys are laid over the home config's, and its rows go beneath", async () => {
  const { resolve } = machine({
    [HOME]: MINE,
    [PROJECT]: { extends: 'home', budgetMs: 80, lines: [['eta']] },
  });
  const { config, names, notices, origin } = await resolve();
  expect([names, notices]).toEqual([['model', 'git', 'eta'], []]);
  expect({ ...config, lines: config.lines.length }).toEqual({ theme: 'nord', budgetMs: 80, lines: 3 });
  expect(origin.reason).toMatch(/added to the home config/);
});

test('without rows of its own it adds none, and an undefined key changes nothing', async () => {
  const { resolve, trust } = machine({
    [HOME]: MINE,
    'project/statusline.config.ts': "export default { extends: 'home', theme: undefined };",
  });
  await trust();
  expect(await resolve()).toMatchObject({ names: ['model', 'git'], config: { theme: 'nord' } });
});

test('without a home config it adds to the default', async () => {
  const { resolve } = machine({ [PROJECT]: { extends: 'home', lines: [['todos']] } });
  expect((await resolve()).config.lines).toHaveLength(presets.standard.lines.length + 1);
});

test('the build changes when either config does, and both are watched', async () => {
  const { resolve, write, path } = machine({ [HOME]: MINE, [PROJECT]: { extends: 'home' } });
  const builds = new Set();
  for (const edit of [{}, { [HOME]: { lines: ['eta'] } }, { [PROJECT]: { extends: 'home', links: false } }]) {
    write(edit);
    const { buildId, watched } = await resolve();
    builds.add(buildId);
    expect([...watched.keys()]).toEqual(expect.arrayContaining([HOME, PROJECT].map(path)));
  }
  expect(builds.size).toBe(3);
});

test('code in the home config asks no trust of the project, and code in the project still does', async () => {
  const { resolve, write } = machine({
    'home/statusline.config.ts': configOf('mine'),
    [PROJECT]: { extends: 'home', lines: ['eta'] },
  });
  expect(await resolve()).toMatchObject({ names: ['mine', 'eta'], untrusted: null });
  write({
    'project/statusline.config.ts': `import { defineSegment } from 'statusline-kit';
      export default { extends: 'home', lines: [${factory('theirs')}()] };`,
  });
  expect(await resolve()).toMatchObject({ names: ['mine'], untrusted: expect.any(String) });
});

test("the home config's problems are still told", async () => {
  const { resolve } = machine({ [HOME]: { lines: ['gti'] }, [PROJECT]: { extends: 'home' } });
  expect((await resolve()).notices).toEqual([expect.stringContaining('unknown segment "gti"')]);
});

test('a file named by --config can extend it too', async () => {
  const { resolve, path } = machine({ [HOME]: MINE, 'other.yaml': 'extends: home\nlines: [eta]' });
  expect((await resolve({ explicitFile: path('other.yaml') })).names).toEqual(['model', 'git', 'eta']);
});

test('the home config does not extend itself', async () => {
  const { resolve, path } = machine({ [HOME]: { extends: 'home', lines: ['eta'] } });
  for (const explicitFile of [null, path(HOME)]) {
    expect(await resolve({ explicitFile })).toMatchObject({
      names: ['eta'],
      notices: [expect.stringContaining('this is the home config')],
    });
  }
});

test('nothing but the home config can be extended', async () => {
  const { resolve } = machine({ [HOME]: MINE, [PROJECT]: { extends: './base.json' } });
  expect((await resolve()).notices).toEqual([expect.stringMatching(/extends must be .*"home"/)]);
});
