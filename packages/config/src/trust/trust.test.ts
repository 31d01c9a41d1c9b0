import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { configOf, esmPackage, factory, machine } from '../fixtures/machine';
import { revokeTrust } from './trust';
import { readGrants } from './trust-list';

const HOME = { 'home/statusline.config.ts': configOf('home') };
const PROJECT = 'project/statusline.config.ts';
const TRUST_LIST = 'home/.claude/statusline/trust.json';
const posix = test.skipIf(process.platform === 'win32');

describe('before trust', () => {
  test.each([
    ['code', 'ts', configOf('project', 'LEAVE_MARK;')],
    ['a command', 'json', { lines: [{ use: 'command', command: 'true' }] }],
    ['a command to notify with', 'json', { notify: { command: 'true' } }],
    [
      'a command in other letters, deep in a list',
      'yaml',
      'lines: [[[{ use: " COMMAND", command: "true" }]]]',
    ],
    ['a package', 'json', { lines: ['pkg'] }],
    ['a file', 'json', { lines: [{ use: './mark.js' }] }],
  ])('a config with %s gives the home config and a hint', async (_, extension, content) => {
    const name = `statusline.config.${extension}`;
    const { resolve, hasRun, path } = machine({
      ...HOME,
      [`project/${name}`]: content,
      'project/mark.js': 'LEAVE_MARK;',
      'project/node_modules/pkg/index.js': 'LEAVE_MARK;',
    });
    for (const resolved of [await resolve(), await resolve()]) {
      expect(resolved).toMatchObject({
        names: ['home'],
        notices: [`${name} is not trusted: run statusline trust`],
        untrusted: path(`project/${name}`),
      });
    }
    expect(hasRun()).toBe(false);
  });

  test('$import is an unknown key, and imports nothing', async () => {
    const { resolve, hasRun } = machine({
      ...HOME,
      'project/statusline.config.json': { $import: './mark.js' },
      'project/mark.js': 'LEAVE_MARK;',
    });
    expect(await resolve()).toMatchObject({
      names: ['home'],
      notices: [expect.stringContaining('unknown key "$import"')],
    });
    expect(hasRun()).toBe(false);
  });

  test('text in a data config stays text', async () => {
    const label = '"}), process.exit(3), ({"\u2028`';
    const { resolve } = machine({
      'project/statusline.config.json': { lines: [{ use: 'eta', display: { label } }] },
    });
    expect(await resolve()).toMatchObject({ segments: [{ given: { display: { label } } }], untrusted: null });
  });

  test('the home config needs none when the upward search finds it', async () => {
    const { resolve, path, trust } = machine({ ...HOME, 'home/code/file': '' });
    expect(await resolve({ projectDir: path('home/code') })).toMatchObject({ names: ['home'], notices: [] });
    expect((await trust('home/code')).outcome).toBe('home');
  });

  posix('nor when HOME leads through a link', async () => {
    const { resolve, path } = machine(HOME);
    symlinkSync(path('home'), path('link'));
    expect(await resolve({ projectDir: path('home'), env: { HOME: path('link') } })).toMatchObject({
      names: ['home'],
      notices: [],
    });
  });

  test('--config trusts a file for that run alone', async () => {
    const { resolve, path } = machine({ ...HOME, [PROJECT]: configOf('project') });
    expect((await resolve({ explicitFile: path(PROJECT) })).names).toEqual(['project']);
    expect((await resolve()).names).toEqual(['home']);
  });

  posix('a config that links to a device is refused', async () => {
    const { resolve, path } = machine(HOME);
    symlinkSync('/dev/zero', path('project/statusline.config.json'));
    expect(await resolve()).toMatchObject({
      names: ['home'],
      notices: [expect.stringContaining('not a regular file')],
    });
  });
});

describe('after trust', () => {
  const FILES = {
    ...HOME,
    [PROJECT]: configOf('project', "import './part'; import 'pkg';"),
    'project/part.js': '',
    'project/node_modules/pkg/index.js': "try { require('optional'); } catch {}",
  };

  async function trusted(files = FILES) {
    const made = machine(files);
    await made.resolve();
    await made.trust();
    return made;
  }

  test('the config is drawn, and every bundled file is on the list', async () => {
    const { resolve, path } = await trusted();
    expect(await resolve()).toMatchObject({ names: ['project'], notices: [], untrusted: null });
    const { version, folders } = JSON.parse(readFileSync(path(TRUST_LIST), 'utf8'));
    expect(version).toBe(1);
    expect(Object.keys(folders[path('project')].files).sort()).toEqual(
      ['project/node_modules/pkg/index.js', 'project/part.js', PROJECT].map(path),
    );
  });

  test.each([
    ['the config is edited', PROJECT],
    ['an import is edited', 'project/part.js'],
    ['a package is edited', 'project/node_modules/pkg/index.js'],
    ['an optional dependency appears', 'project/node_modules/optional/index.js'],
  ])('when %s, the last trusted build is drawn until it is trusted again', async (_, file) => {
    const { resolve, write, hasRun, trust } = await trusted();
    await resolve();
    write({ [file]: `LEAVE_MARK; ${FILES[file] ?? ''}` });
    for (const resolved of [await resolve(), await resolve()]) {
      expect(resolved).toMatchObject({
        names: ['project'],
        notices: ['statusline.config.ts has changed: run statusline trust'],
      });
    }
    expect(hasRun()).toBe(false);
    await trust();
    expect((await resolve()).notices).toEqual([]);
    expect(hasRun()).toBe(true);
  });

  test('undoing an edit restores the trust', async () => {
    const { resolve, write } = await trusted();
    write({ 'project/part.js': '1' });
    expect((await resolve()).untrusted).not.toBeNull();
    write({ 'project/part.js': '' });
    expect((await resolve()).untrusted).toBeNull();
  });

  test.each([
    ['a tsconfig.json', { 'project/tsconfig.json': { compilerOptions: { paths: { pkg: ['./mark.js'] } } } }],
    ['a package.json', { 'project/node_modules/pkg/package.json': { main: '../../mark.js' } }],
    ['a file with an earlier extension', { 'project/part.ts': 'LEAVE_MARK;' }],
  ])('%s cannot bring in other code', async (_, files) => {
    const { resolve, write, hasRun } = await trusted();
    write({ ...files, 'project/mark.js': 'LEAVE_MARK;' });
    expect((await resolve()).names).toEqual(['project']);
    expect(hasRun()).toBe(false);
  });

  test('a changed config whose trusted build is gone gives the home config', async () => {
    const { resolve, write, hasRun, state } = await trusted();
    rmSync(`${state}/configs`, { recursive: true });
    write({ 'project/part.js': 'LEAVE_MARK;' });
    expect((await resolve()).names).toEqual(['home']);
    expect(hasRun()).toBe(false);
  });

  test('a package that was missing needs trust when it comes', async () => {
    const { resolve, write, trust } = machine({
      'project/statusline.config.json': { lines: ['eta', 'pkg'] },
    });
    expect(await resolve()).toMatchObject({ names: ['eta', 'pkg'], untrusted: null });
    write(esmPackage('project/node_modules/pkg', `export default ${factory('mine')};`));
    expect((await resolve()).isDefault).toBe(true);
    await trust();
    expect((await resolve()).names).toEqual(['eta', 'mine']);
  });

  posix('a link to a trusted config is not trusted', async () => {
    const { resolve, path } = await trusted({ ...FILES, 'other/file': '' });
    symlinkSync(path(PROJECT), path('other/statusline.config.ts'));
    expect((await resolve({ projectDir: path('other') })).names).toEqual(['home']);
  });

  test('another profile has its own list', async () => {
    const { resolve, env, path } = await trusted();
    expect((await resolve({ env: { ...env, CLAUDE_CONFIG_DIR: path('work') } })).names).toEqual(['home']);
  });

  test('revoking it leaves not even the last build', async () => {
    const { resolve, env, path } = await trusted();
    await resolve();
    expect(revokeTrust(path('project'), env)).toBe(path('project'));
    expect((await resolve()).names).toEqual(['home']);
    expect(revokeTrust(path('project'), env)).toBeNull();
  });
});

describe('trusting', () => {
  test('a config that does not load is refused, with its problems', async () => {
    await expect(machine({ [PROJECT]: 'export default {' }).trust()).rejects.toThrow(
      /nothing was trusted.*line 1/s,
    );
  });

  test.each([
    ['ts', "import sky from 'statusline-segment-sky'; export default { lines: [sky()] };"],
    ['json', { lines: ['eta', 'statusline-segment-sky'] }],
  ])('a .%s config whose package is not installed is refused', async (extension, content) => {
    const { trust, state } = machine({ [`project/statusline.config.${extension}`]: content });
    await expect(trust()).rejects.toThrow(/nothing was trusted.*"statusline-segment-sky" is not installed/s);
    expect(readGrants(state)).toEqual({});
  });

  test('a folder with no config is refused', async () => {
    await expect(machine().trust()).rejects.toThrow('nothing to trust');
  });

  test.each([
    ['{ "version": 2 }', 'newer statusline-kit'],
    ['{ "vers', 'is damaged'],
  ])('the list %s trusts nothing and is never overwritten', async (list, cause) => {
    const { resolve, trust, path, hasRun } = machine({
      [PROJECT]: configOf('a', 'LEAVE_MARK;'),
      [TRUST_LIST]: list,
    });
    expect(await resolve()).toMatchObject({ isDefault: true, problems: [expect.stringContaining(cause)] });
    await expect(trust()).rejects.toThrow(cause);
    expect(readFileSync(path(TRUST_LIST), 'utf8')).toBe(list);
    expect(hasRun()).toBe(false);
  });
});
