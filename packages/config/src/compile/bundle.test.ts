import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configOf, esmPackage, factory, machine } from '../fixtures/machine';

const ADDED = 'home/.claude/statusline/packages/node_modules';
const KIT = "const { defineSegment } = require('statusline-kit');";
const IMPORTING =
  "import { eta } from 'statusline-kit';\nimport weather from 'statusline-segment-weather';\nexport default { lines: [[weather(), eta()]] };";
const USERS = {
  'statusline.config.ts': IMPORTING,
  'statusline.config.mjs': IMPORTING,
  'statusline.config.json': { lines: [['statusline-segment-weather', 'eta']] },
};
const WEATHER = `${ADDED}/statusline-segment-weather`;

describe.each(Object.entries(USERS))('a package in %s', (name, config) => {
  const withFiles = (files) => machine({ [`home/${name}`]: config, ...files });

  test('may be an ES module with a dependency that reads a file beside itself', async () => {
    const { resolve } = withFiles({
      ...esmPackage(
        WEATHER,
        "import name from 'dep'; export default defineSegment({ name, render: () => '' });",
      ),
      [`${WEATHER}/node_modules/dep/package.json`]: { type: 'module', main: 'main.js' },
      [`${WEATHER}/node_modules/dep/main.js`]:
        "import { readFileSync } from 'fs'; export default readFileSync(new URL('name.txt', import.meta.url), 'utf8');",
      [`${WEATHER}/node_modules/dep/name.txt`]: 'sunny',
    });
    expect(await resolve()).toMatchObject({ names: ['sunny', 'eta'], problems: [] });
  });

  test('may be CommonJS, with __dirname, a computed require and an optional dependency', async () => {
    const { resolve } = withFiles({
      [`${WEATHER}/index.js`]: `${KIT} try { require('optional'); } catch {}
        const load = (id) => require(id);
        module.exports = defineSegment({ name: load(__dirname + '/a.json') + load('./b'), render: () => '' });`,
      [`${WEATHER}/a.json`]: '"rain"',
      [`${WEATHER}/b.js`]: "module.exports = 'y';",
    });
    expect(await resolve()).toMatchObject({ names: ['rainy', 'eta'], problems: [] });
  });

  test('may be an ES module compiled to CommonJS', async () => {
    const { resolve } = withFiles({
      'home/package.json': { type: 'module' },
      [`${WEATHER}/package.json`]: {},
      [`${WEATHER}/index.js`]: `${KIT} Object.defineProperty(exports, '__esModule', { value: true }); exports.default = ${factory('weather')};`,
    });
    expect(await resolve()).toMatchObject({ names: ['weather', 'eta'], problems: [] });
  });

  test('that is missing costs one segment, until it is installed', async () => {
    const { resolve, write } = withFiles({});
    for (const missing of [await resolve(), await resolve()]) {
      expect(missing.names).toEqual(['statusline-segment-weather', 'eta']);
      expect(missing.notices).toEqual([
        expect.stringContaining('Run: statusline add statusline-segment-weather'),
      ]);
    }
    write(esmPackage(WEATHER, `export default ${factory('weather')};`));
    expect(await resolve()).toMatchObject({ names: ['weather', 'eta'], notices: [] });
  });

  test.each([
    ['has no default export', 'export const other = 1;', 'does not export a segment'],
    ['exports an object', 'export default { name: "weather" };', 'does not export a segment'],
    ['exports another function', 'export default () => "sunny";', 'does not export a segment'],
    ['throws', 'export default 1; throw new Error("no key");', 'no key'],
    ['does not parse', 'export default = ;', 'index.js:2'],
    ['lacks a dependency', 'import x from "gone"; export default x;', "Cannot find module 'gone'"],
    [
      'imports a newer name',
      'import { defineGauge } from "statusline-kit"; export default defineGauge();',
      'no export "defineGauge"',
    ],
    [
      'asks for a newer API',
      `export default ${factory('statusline-segment-weather', 'apiVersion: 99')};`,
      'newer segment API',
    ],
  ])('that %s is named, and the other segments stay', async (_, source, cause) => {
    const { resolve } = withFiles(esmPackage(WEATHER, source));
    for (const { names, problems } of [await resolve(), await resolve()]) {
      expect(names).toEqual(['statusline-segment-weather', 'eta']);
      expect(problems).toEqual([expect.stringContaining('"statusline-segment-weather"')]);
      expect(problems[0]).toContain(cause);
    }
  });
});

test('a package beside the config wins over an added one', async () => {
  const { resolve, write } = machine({
    'home/statusline.config.ts': IMPORTING,
    ...esmPackage(WEATHER, `export default ${factory('added')};`),
  });
  expect((await resolve()).names).toContain('added');
  write(esmPackage('home/node_modules/statusline-segment-weather', `export default ${factory('near')};`));
  expect((await resolve()).names).toContain('near');
});

test('statusline-kit is the running copy, even with another in node_modules', async () => {
  const { resolve } = machine({
    'home/statusline.config.ts': configOf('mine'),
    'home/node_modules/statusline-kit/index.js': 'throw new Error("the other copy");',
  });
  expect(await resolve()).toMatchObject({ names: ['mine'], problems: [] });
});

test('a data config can name a segment file', async () => {
  const { resolve } = machine({
    'home/statusline.config.yaml': 'lines: [./clock.ts]',
    'home/clock.ts': `import { defineSegment } from 'statusline-kit'; export default ${factory('clock')};`,
  });
  expect(await resolve()).toMatchObject({ names: ['clock'], problems: [] });
});

test.skipIf(process.platform === 'win32')('a config linked into dotfiles imports from there', async () => {
  const { resolve, path } = machine({
    'dot files 100%/line.ts': configOf('linked', "import './part';"),
    'dot files 100%/part.ts': 'console;',
  });
  symlinkSync(path('dot files 100%/line.ts'), path('home/statusline.config.ts'));
  expect(await resolve()).toMatchObject({ names: ['linked'], problems: [] });
});

test('a throw in an imported file is placed by its name and line', async () => {
  const { resolve } = machine({
    'home/statusline.config.ts': configOf('mine', "import './내 것/part';"),
    'home/내 것/part.ts': 'const here: string = import.meta.url;\n\nthrow new Error(here.slice(0, 4));',
  });
  expect((await resolve()).notices).toEqual([`statusline.config.ts: ${join('내 것', 'part.ts')}:3: file`]);
});

test('a large package adds few paths for a refresh to check', async () => {
  const parts = Array.from({ length: 100 }, (_, index) => `part${index}.js`);
  const { resolve } = machine({
    'home/statusline.config.ts': configOf('mine', "import 'large';"),
    'home/node_modules/large/index.js': parts.map((part) => `require('./${part}');`).join(''),
    ...Object.fromEntries(parts.map((part) => [`home/node_modules/large/${part}`, ''])),
  });
  const { watched, problems } = await resolve();
  expect(problems).toEqual([]);
  expect(watched.size).toBeLessThan(40);
});
