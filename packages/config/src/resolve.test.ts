import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { themes } from '@statusline-kit/core/internal';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { compileConfig } from './compile/compile';
import { configOf, factory, machine } from './fixtures/machine';
import { presets } from './presets';

vi.mock('./compile/compile', { spy: true });
beforeEach(() => {
  vi.mocked(compileConfig).mockClear();
  vi.useRealTimers();
});

const HOME = 'home/statusline.config.ts';

describe('finding a config', () => {
  test('with none, the standard preset is used and nothing is compiled', async () => {
    expect(await machine().resolve()).toMatchObject({
      config: presets.standard,
      notices: [],
      isDefault: true,
    });
    expect(compileConfig).not.toHaveBeenCalled();
  });

  test('the nearest one above the project wins whole', async () => {
    const { resolve, path } = machine({
      'home/statusline.config.json': { budgetMs: 50, lines: ['tools'] },
      'project/statusline.config.json': { lines: ['eta'] },
      'project/a/b/file': '',
    });
    const { names, config } = await resolve({ projectDir: path('project/a/b') });
    expect(names).toEqual(['eta']);
    expect(config.budgetMs).toBeUndefined();
    expect((await resolve({ projectDir: null })).names).toEqual(['tools']);
  });

  test('a missing --config file is named, and the default is drawn', async () => {
    const { resolve, path } = machine({ [HOME]: configOf('home') });
    expect(await resolve({ explicitFile: path('gone.ts') })).toMatchObject({
      isDefault: true,
      notices: ['gone.ts: no such file.'],
    });
  });

  test('the searched folders and every source are watched', async () => {
    const { resolve, path } = machine({ [HOME]: configOf('a', "import './part';"), 'home/part.ts': '' });
    for (const { watched } of [await resolve(), await resolve()]) {
      expect([...watched.keys()]).toEqual(
        expect.arrayContaining(['project', HOME, 'home/part.ts'].map(path)),
      );
    }
  });
});

describe('formats', () => {
  const typed =
    "import { defineConfig, eta, type Config } from 'statusline-kit';\nconst c: Config = { lines: [[eta()]] };\nexport default defineConfig(c);";
  const esm =
    "#!/usr/bin/env node\nimport { eta } from 'statusline-kit';\nexport default { lines: [[eta()]] };";
  const yaml = '# mine\nlines:\n  - [eta]\n';
  const sources = {
    ts: typed,
    mts: typed,
    js: esm,
    mjs: esm,
    cjs: "const { eta } = require('statusline-kit');\nmodule.exports = { lines: [[eta()]] };",
    json: '{\n\t// mine\n\t"$schema": "schema.json",\n\t"lines": [["eta"]],\n}',
    yaml,
    yml: yaml,
  };

  test.each(Object.entries(sources))(
    '.%s loads, also with a byte-order mark and CRLF',
    async (extension, source) => {
      for (const text of [source, `\uFEFF${source.replaceAll('\n', '\r\n')}`]) {
        const { resolve } = machine({ [`home/statusline.config.${extension}`]: text });
        expect(await resolve()).toMatchObject({ names: ['eta'], problems: [] });
        expect(await resolve()).toMatchObject({ names: ['eta'], problems: [] });
      }
    },
  );

  test('a data config lays its keys over a preset, and takes names in any letter case', async () => {
    const { resolve, write } = machine({ 'home/statusline.config.yaml': 'preset: Full\ncolors: 256' });
    const { config, names } = await resolve();
    expect(config.colors).toBe('256');
    expect(names).toEqual(presets.full.lines.flat().map((segment) => segment.definition.name));
    write({ 'home/statusline.config.yaml': 'lines: [[ETA, { use: contextBar, priority: 80 }]]' });
    expect((await resolve()).segments).toMatchObject([
      { definition: { name: 'eta' } },
      { definition: { name: 'context-bar' }, given: { priority: 80 } },
    ]);
  });
});

test('the extension, and the words that a setting takes, may be in capitals', async () => {
  const { resolve } = machine({
    'home/statusline.config.YAML': 'theme: Tokyo Night\nstyle: CAPSULE\nseparator: NORD',
  });
  expect(await resolve()).toMatchObject({
    config: { theme: 'tokyo-night', style: 'capsule', separator: 'NORD' },
    problems: [],
  });
});

test('a data config can change some colours of a theme', async () => {
  const { resolve } = machine({
    'home/statusline.config.json': { theme: { extends: 'nord', accent: '#f0f' } },
  });
  expect((await resolve()).config.theme).toEqual({ ...themes.nord, accent: '#f0f' });
});

describe('the cache', () => {
  test('a config is compiled once per change, of itself or of an import', async () => {
    const part = (name) => `import { defineSegment } from 'statusline-kit'; export default ${factory(name)};`;
    const { resolve, write } = machine({
      [HOME]: "import part from './part.js'; export default { lines: [part()] };",
      'home/part.ts': part('one'),
    });
    const first = await resolve();
    expect((await resolve()).buildId).toBe(first.buildId);
    expect(compileConfig).toHaveBeenCalledTimes(1);
    write({ 'home/part.ts': part('two') });
    const second = await resolve();
    expect(second.names).toEqual(['two']);
    expect(second.buildId).not.toBe(first.buildId);
  });

  test('an edit that keeps the size and the time is noticed', async () => {
    const { resolve, write, path } = machine({ [HOME]: configOf('one') });
    utimesSync(path(HOME), 1, 1);
    await resolve();
    write({ [HOME]: configOf('two') });
    utimesSync(path(HOME), 1, 1);
    expect((await resolve()).names).toEqual(['two']);
  });

  test('a broken config gives the last good one, is not compiled again, and is noticed when mended', async () => {
    const { resolve, write } = machine({ [HOME]: configOf('good') });
    await resolve();
    write({ [HOME]: configOf('next', "import './lib/part';") });
    for (const broken of [await resolve(), await resolve()]) {
      expect(broken.names).toEqual(['good']);
      expect(broken.notices).toEqual(['statusline.config.ts: line 2: Could not resolve "./lib/part"']);
    }
    expect(compileConfig).toHaveBeenCalledTimes(2);
    write({ 'home/lib/part.ts': '' });
    expect(await resolve()).toMatchObject({ names: ['next'], notices: [] });
  });

  test('a config that begins to loop after it was cached is cut off', async () => {
    const { resolve, write } = machine({
      [HOME]: configOf('a', "while(require('node:fs').existsSync(__dirname + '/stuck'));"),
    });
    expect((await resolve()).names).toEqual(['a']);
    write({ 'home/stuck': '' });
    expect(await resolve()).toMatchObject({
      isDefault: true,
      notices: [expect.stringContaining('took over')],
    });
  });

  test('a config that failed for an outside reason is tried again after a minute', async () => {
    const { resolve, write } = machine({
      [HOME]: configOf('a', "require('node:fs').readFileSync(__dirname + '/token');"),
    });
    expect((await resolve()).isDefault).toBe(true);
    write({ 'home/token': '' });
    vi.setSystemTime(Date.now() + 61_000);
    expect((await resolve()).names).toEqual(['a']);
  });

  test.each([
    ['garbage', (file) => writeFileSync(file, 'exports.default = { lines: [] }')],
    ['nothing', (file) => writeFileSync(file, '')],
    ['a folder', (file) => rmSync(file) ?? mkdirSync(file)],
  ])('any one cached file can be replaced by %s', async (_, damage) => {
    const { resolve, state } = machine({ [HOME]: configOf('mine') });
    await resolve();
    for (const name of readdirSync(join(state, 'configs'))) {
      damage(join(state, 'configs', name));
      expect(await resolve()).toMatchObject({ names: ['mine'], notices: [] });
      vi.mocked(compileConfig).mockClear();
      await resolve();
      expect(compileConfig).not.toHaveBeenCalled();
    }
  });

  test('a record left by another copy of statusline-kit is not used', async () => {
    const { resolve, state } = machine({ [HOME]: configOf('mine') });
    await resolve();
    const record = join(
      state,
      'configs',
      readdirSync(join(state, 'configs')).find((name) => name.startsWith('record')),
    );
    writeFileSync(record, readFileSync(record, 'utf8').replaceAll('"app":"', '"app":"old'));
    await resolve();
    expect(compileConfig).toHaveBeenCalledTimes(2);
  });

  test('a state folder that cannot be written still gives the right config', async () => {
    const { resolve } = machine({ [HOME]: configOf('mine'), 'home/.claude': 'a file, not a folder' });
    expect(await resolve()).toMatchObject({ names: ['mine'], notices: [] });
  });

  test('it does not grow with edits or with the number of configs', async () => {
    const { resolve, write, state, path } = machine();
    for (let edit = 0; edit < 5; edit++) {
      write({ 'home/statusline.config.json': { budgetMs: edit } });
      await resolve();
    }
    expect(readdirSync(join(state, 'configs'))).toHaveLength(3);
    for (let count = 0; count < 70; count++) {
      write({ [`${count}.json`]: { budgetMs: count } });
      await resolve({ explicitFile: path(`${count}.json`) });
    }
    expect(readdirSync(join(state, 'configs')).length).toBeLessThanOrEqual(3 * 64 + 1);
  });

  test("another program's files in its folder are left alone", async () => {
    const theirs = ['dark.json', 'project-shop', 'own-line.sh'];
    const { resolve, state } = machine({
      [HOME]: configOf('mine'),
      ...Object.fromEntries(theirs.map((name) => [`home/.claude/statusline/configs/${name}`, ''])),
    });
    await resolve();
    expect(readdirSync(join(state, 'configs'))).toEqual(expect.arrayContaining(theirs));
  });

  test.skipIf(process.platform === 'win32')('it belongs to the profile, and to its owner alone', async () => {
    const { resolve, env, path } = machine({ [HOME]: configOf('mine') });
    const { buildId } = await resolve({ env: { ...env, CLAUDE_CONFIG_DIR: path('work') } });
    const bundle = path(`work/statusline/configs/${buildId}.cjs`);
    expect(statSync(bundle).mode & 0o077).toBe(0);
    expect(JSON.parse(readFileSync(`${bundle}.map`, 'utf8')).sources).toEqual([path(HOME)]);
    expect(readdirSync(path('home'))).toEqual(['statusline.config.ts']);
  });
});
