import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configOf, esmPackage, factory, machine } from '../fixtures/machine';
import { revokeTrust } from './trust';

const CONFIG = 'statusline.config.ts';
const PLAIN = { [`project/${CONFIG}`]: configOf('team', "import './part';"), 'project/part.js': '' };
const PACKAGE = (folder, more = '') =>
  esmPackage(`${folder}/node_modules/pkg`, `${more} export default ${factory('packaged')};`);
const WITH_PACKAGE = {
  [`project/${CONFIG}`]: "import pkg from 'pkg'; export default { lines: [pkg()] };",
  'project/.gitignore': 'node_modules',
  ...PACKAGE('project'),
};

function repository(files = PLAIN) {
  const made = machine({ 'home/statusline.config.json': { lines: ['eta'] }, ...files });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: made.path('project'),
      env: { ...made.env, PATH: process.env.PATH },
      stdio: 'pipe',
    });
  git('init');
  git('add', '.');
  git('commit', '--message', 'Start');
  return {
    ...made,
    git,
    addWorktree: (folder) => git('worktree', 'add', '--detach', made.path(folder)),
    resolveIn: (folder) => made.resolve({ projectDir: made.path(folder) }),
  };
}

test.each(['beside', 'project/.claude/worktrees/inside'])('trust reaches the worktree %s', async (folder) => {
  const { trust, addWorktree, resolveIn } = repository();
  await trust();
  addWorktree(folder);
  expect(await resolveIn(folder)).toMatchObject({ names: ['team'], notices: [] });
});

test('it reaches a config in .claude, and goes from a worktree to the others', async () => {
  const { trust, addWorktree, resolveIn } = repository({ [`project/.claude/${CONFIG}`]: configOf('team') });
  for (const folder of ['one', 'two']) addWorktree(folder);
  expect((await resolveIn('two')).names).toEqual(['eta']);
  await trust('one');
  for (const folder of ['two', 'project']) expect((await resolveIn(folder)).notices).toEqual([]);
});

test.each([CONFIG, 'part.js', 'part.ts'])('a worktree with its own %s needs its own trust', async (name) => {
  const { trust, addWorktree, resolveIn, write, hasRun } = repository();
  await trust();
  addWorktree('tree');
  await resolveIn('tree');
  write({
    [`tree/${name}`]: configOf('changed', 'LEAVE_MARK;'),
    [`tree/${CONFIG}`]: name === CONFIG ? configOf('changed', 'LEAVE_MARK;') : PLAIN[`project/${CONFIG}`],
  });
  expect(await resolveIn('tree')).toMatchObject({ names: ['team'], untrusted: expect.any(String) });
  expect(hasRun()).toBe(false);
  await trust('tree');
  for (const folder of ['tree', 'project']) expect((await resolveIn(folder)).notices).toEqual([]);
});

test('a worktree inside the repository uses the trusted packages above it', async () => {
  const { trust, addWorktree, resolveIn } = repository(WITH_PACKAGE);
  await trust();
  addWorktree('project/.claude/worktrees/a');
  expect(await resolveIn('project/.claude/worktrees/a')).toMatchObject({ names: ['packaged'], notices: [] });
});

test("a worktree's own packages are missing, then identical, then changed", async () => {
  const { trust, addWorktree, resolveIn, write, hasRun } = repository(WITH_PACKAGE);
  await trust();
  addWorktree('tree');
  expect((await resolveIn('tree')).notices).toEqual([expect.stringContaining('"pkg" is not installed')]);
  write(PACKAGE('tree'));
  expect(await resolveIn('tree')).toMatchObject({ names: ['packaged'], notices: [] });
  write(PACKAGE('tree', 'LEAVE_MARK;'));
  expect((await resolveIn('tree')).untrusted).not.toBeNull();
  expect(hasRun()).toBe(false);
});

test('a clone, a copy of a worktree and another folder of the repository are not trusted', async () => {
  const { trust, addWorktree, resolveIn, git, path, write } = repository();
  await trust();
  addWorktree('tree');
  git('clone', '.', path('clone'));
  cpSync(path('tree'), path('copy'), { recursive: true });
  write({ [`tree/sub/${CONFIG}`]: PLAIN[`project/${CONFIG}`], 'tree/sub/part.js': '' });
  for (const folder of ['clone', 'copy', 'tree/sub'])
    expect((await resolveIn(folder)).names).toEqual(['eta']);
});

test.each(['project', 'tree'])('revoking it in %s ends it in every checkout', async (folder) => {
  const { trust, addWorktree, resolveIn, path, env } = repository();
  addWorktree('tree');
  await trust();
  await trust('tree');
  expect(revokeTrust(path(folder), env)).toBe(path(folder));
  for (const each of ['project', 'tree']) expect((await resolveIn(each)).names).toEqual(['eta']);
});
