import { join, resolve } from 'node:path';
import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { directory } from './directory';

const home = resolve('/home/user');
const project = join(home, 'code', 'widgets');
const at = (current_dir, more = {}) => ({
  input: { workspace: { current_dir, project_dir: project } },
  env: { HOME: home },
  ...more,
});
const deep = join(project, 'packages', 'server', 'api');

conformance(test, directory());

test.each([
  ['project', project, 'widgets'],
  ['project', deep, join('widgets', 'packages', 'server', 'api')],
  ['project', `${project}-old`, join('~', 'code', 'widgets-old')],
  ['project', resolve('/srv/data'), resolve('/srv/data')],
  ['name', deep, 'api'],
  ['name', resolve('/'), resolve('/')],
  ['full', project, join('~', 'code', 'widgets')],
  ['full', home, '~'],
])('with path %s, shows %s as %s', async (path, folder, shown) => {
  expect((await draw(directory({ path }), at(folder))).text).toBe(shown);
});

test('gives up the middle of the path first', async () => {
  expect((await draw(directory(), at(deep, { width: 20 }))).text).toBe(join('widgets', '…', 'api'));
  expect((await draw(directory(), at(deep, { width: 8 }))).text).toBe('api');
});

test('links to the folder', async () => {
  const { styledLines } = await draw(directory(), at(join(project, 'a #1')));
  expect(styledLines[0]).toMatch(/\]8;;file:\/\/.*widgets\/a%20%231/);
});

test('shows nothing when the host names no folder', async () => {
  expect((await draw(directory(), { input: null })).status).toBe('empty');
});

test.skipIf(process.platform === 'win32').each([
  [{ path: 'absolute' }, '/home/ada/.config/機能/src'],
  [{ path: 'fish' }, '~/.c/機/src'],
  [{ path: 'absolute', depth: 2 }, '.../機能/src'],
  [{ path: 'full', depth: 1 }, '~/.../src'],
  [{ path: 'full', depth: 3 }, '~/.config/機能/src'],
])('with %j it is %s', async (options, shown) => {
  const input = { workspace: { current_dir: '/home/ada/.config/機能/src' } };
  const env = { HOME: '/home/ada', CLAUDE_CONFIG_DIR: '/dev/null' };
  expect((await draw(directory(options), { input, env })).text).toBe(shown);
});
