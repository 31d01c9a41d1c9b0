import { expect, test } from 'vitest';
import { builtIns } from '../built-ins';
import { placeholdersIn } from '../evaluate/runtime';
import { configOf, factory, machine } from '../fixtures/machine';

async function problemsOf(extension, content) {
  const name = `home/statusline.config.${extension}`;
  const { resolve, path } = machine({ [name]: content });
  const resolved = await resolve();
  return {
    ...resolved,
    problems: resolved.problems.map((problem) => problem.replace(`${path(name)}: `, '')),
  };
}

const code = (lines) =>
  `import { defineSegment, eta } from 'statusline-kit';\nexport default { lines: ${lines} };`;

test('all problems are reported together, with one notice', async () => {
  const { problems, notices, isDefault } = await problemsOf('json', {
    preset: 'ful',
    budgetMS: 100,
    theme: 'nordd',
    style: 'fancy',
    links: 'yes',
    lines: [
      [
        'todso',
        { use: 'tools', priorty: 1, ttlMs: -1, display: { thresholds: [{ atleast: 1, role: 'dangr' }] } },
        { priority: 1 },
      ],
    ],
  });
  expect(problems).toEqual([
    'unknown preset "ful". Did you mean "full"?',
    'unknown segment "todso". Did you mean "todos"?',
    'lines[0][2] must be a segment\'s name, or an object with the name under "use".',
    'unknown theme "nordd". Did you mean "nord"?',
    'style must be one of "plain", "powerline", "capsule", not "fancy".',
    'links must be true or false, not "yes".',
    'unknown key "budgetMS". Did you mean "budgetMs"?',
    'tools: ttlMs must be at least 0, not -1.',
    'tools: unknown display.thresholds[0].role "dangr". Did you mean "danger"?',
    'tools: unknown option "display.thresholds[0].atleast". Did you mean "atLeast"?',
    'tools: unknown option "priorty". Did you mean "priority"?',
  ]);
  expect(notices).toEqual([expect.stringMatching(/^statusline.config.json: unknown preset.*\+10 more/)]);
  expect(isDefault).toBe(true);
});

test("options are checked against a segment's defaults and schema", async () => {
  const weather = factory(
    'weather',
    "defaults: { city: '', days: 1, key: null, unit: 'C' }, schema: { days: { maximum: 7 }, unit: { enum: ['C', 'F'] } }",
  );
  const { problems } = await problemsOf(
    'ts',
    code(`[${weather}({ city: 5, days: 9, key: 'k', unit: 'f', when: () => true, ttlMs: Infinity })]`),
  );
  expect(problems).toEqual([
    'weather: city must be a string, not 5.',
    'weather: days must be at most 7, not 9.',
    'weather: unknown unit "f". Did you mean "F"?',
  ]);
});

test('a segment that declares no options takes any', async () => {
  expect((await problemsOf('ts', code(`[${factory('free')}({ anything: 1 })]`))).problems).toEqual([]);
});

test('nested lists and false values are lines too', async () => {
  expect(await problemsOf('ts', code('[[false, [eta(), null]], undefined]'))).toMatchObject({
    names: ['eta'],
    problems: [],
  });
});

test.each([
  ['eta', 'lines[0][0]: the factory of "eta" is listed without being called. Add () after it.'],
  ['"eta"', 'lines[0][0] is the text "eta", not a segment. Call a factory, such as model().'],
  ['defineSegment({ name: "half" })()', 'lines[0][0]: "half" needs a render function.'],
])('the entry %s costs only itself', async (entry, problem) => {
  const { problems, names, segments } = await problemsOf('ts', code(`[[${entry}, eta()]]`));
  expect(problems).toEqual([problem]);
  expect(names[1]).toBe('eta');
  expect(() => segments[0].definition.render()).toThrow(problem);
});

const aliases = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

test.each([
  ['throws', 'ts', configOf('a', 'throw new Error("boom");'), 'line 2: boom'],
  ['loops', 'ts', configOf('a', 'for (;;);'), 'took over 500 ms to load'],
  ['does not parse', 'ts', '\nexport default {', 'line 2: Expected identifier'],
  ['awaits', 'ts', configOf('a', 'await 1;'), 'line 2: top-level await is not supported'],
  [
    'misspells an import',
    'ts',
    "import { todso } from 'statusline-kit';\ntodso();",
    'line 2: statusline-kit has no export "todso". Did you mean "todos"?',
  ],
  ['has no default export', 'ts', 'export const lines = [];', 'exports no config'],
  ['exports nothing', 'ts', 'const lines = [];', 'exports no config'],
  ['is empty', 'json', '\n', 'is empty'],
  ['exports a function that gives nothing', 'cjs', 'module.exports = () => {};', 'exports no config'],
  ['lists too many segments', 'json', { lines: [Array(3000).fill('model')] }, 'the limit is 200'],
  ['has one name for lines', 'json', { lines: 'eta' }, 'lines must be a list'],
  ['is a list', 'json', ['eta'], 'must hold an object'],
  ['lacks a comma', 'json', '{\n"links": true\n"lines": []}', 'line 3: not valid JSON: comma expected.'],
  ['is indented with tabs', 'yaml', 'lines:\n\t- eta', 'line 2: not valid YAML: tab characters'],
  ['expands without end', 'yaml', ['a0: &a0 x', ...aliases].join('\n'), 'over 20000 values'],
  ['is huge', 'json', ' '.repeat(2 ** 21), 'over 1 MiB'],
  ['is UTF-16', 'json', Buffer.from('\uFEFF{}', 'utf16le'), 'Save it again as UTF-8'],
  ['has half a theme', 'ts', 'export default { theme: { accent: "#fff" } };', 'theme.text is missing'],
  ['names a colour', 'json', { theme: { accent: 'red' } }, 'theme.accent: must be a colour such as'],
  [
    'waits for a child',
    'ts',
    configOf(
      'a',
      "require('child_process').execFileSync(process.execPath, ['-e', 'setTimeout(() => {}, 1e6)']);",
    ),
    'took over 500 ms to load',
  ],
])('a config that %s gives the default and the cause', async (_, extension, content, cause) => {
  const { problems, notices, isDefault } = await problemsOf(extension, content);
  expect(problems[0]).toContain(cause);
  expect(notices).toHaveLength(1);
  expect(isDefault).toBe(true);
});

test('a problem holds no escape or line break from the file', async () => {
  const { problems, notices } = await problemsOf('json', { '\u001b[2J\n\u202e': 1, lines: ['\u009b2J\n'] });
  expect([...problems, ...notices].join('')).toMatch(/^[ -~]+$/);
});

test("a list option's items are checked too", async () => {
  const { problems } = await problemsOf('json', { lines: [[{ use: 'tools', ignore: ['Read', 3] }]] });
  expect(problems).toEqual(['tools: ignore[1] must be a string, not 3.']);
});

test('an unknown name leads to the added package of that name, and never to one on npm', async () => {
  const { resolve } = machine({
    'home/statusline.config.json': { lines: [['weather', 'branch']] },
    'home/node_modules/statusline-segment-weather/package.json': { name: 'statusline-segment-weather' },
  });
  const { problems } = await resolve();
  expect(problems[0]).toContain('Did you mean "statusline-segment-weather"?');
  expect(problems[1]).toMatch(/unknown segment "branch"\. Use a built-in/);
});

test.each([
  [
    `import { text } from 'statusline-kit'; export default { lines: [[text('hi')]] };`,
    /takes an object.*{ text: /,
  ],
  [`export default { preset: 'full' };`, /\.\.\.presets\.full/],
  [`import pad from 'left-pad'; export default { lines: [[pad()]] };`, /a library with npm/],
])('a likely slip in code is told how to mend: %s', async (source, advice) => {
  expect((await problemsOf('ts', source)).problems).toEqual([expect.stringMatching(advice)]);
});

test.each([...builtIns.keys()])(
  'a misspelt option on %s is reported with the nearest real name',
  async (use) => {
    const { problems } = await problemsOf('json', { lines: [{ use, priorty: 1 }] });
    expect(problems).toEqual([`${use}: unknown option "priorty". Did you mean "priority"?`]);
  },
);

test('an option that belongs further in is pointed there', async () => {
  const { problems } = await problemsOf('json', { lines: [{ use: 'vim', lable: 'a', colour: '#fff' }] });
  expect(problems).toEqual([
    'vim: unknown option "lable". Did you mean "display.label"?',
    'vim: unknown option "colour". Did you mean "display.style.color"?',
  ]);
});

test("a stranger's segment that declares no options takes any", async () => {
  const { problems } = await problemsOf('ts', code(`[${factory('vim')}({ anything: 1 })]`));
  expect(problems).toEqual([]);
});

test('only the segments that stand in for a reported problem count as placeholders', async () => {
  const { config } = await problemsOf('json', { lines: ['eta', 'statusline-segment-gone', 'gti'] });
  expect([...placeholdersIn(config)]).toEqual(['statusline-segment-gone', 'gti']);
});

test('formats are checked, those of thresholds too, and a wrong colour is told the right kinds', async () => {
  const { problems } = await problemsOf('json', {
    lines: [
      {
        use: 'field',
        path: 'version',
        display: { format: '{valu}', thresholds: [{ format: '{value:usd' }] },
      },
      {
        use: 'git',
        display: { format: '{branch} +{added}', style: { color: 'brightRed', background: 236 } },
      },
      { use: 'model', display: { style: { color: 'orange' } } },
    ],
  });
  expect(problems).toEqual([
    'field: display.format has a lone "{". Write "{{" for a brace.',
    'field: display.format has an unknown name "valu". Use one of: value, text.',
    expect.stringMatching(/^model: display.style.color: must be a name such as "cyan"/),
  ]);
});
