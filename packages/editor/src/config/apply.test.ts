import { parseData } from '@statusline-kit/config/manage';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdit, type Edit } from './apply';
import { Locked, outlineOf } from './outline';

const builtIn = (name) => ({ kind: 'built-in', name });
const add = (name, row, index, isNewRow = false) => ({
  type: 'add',
  factory: builtIn(name),
  to: { row, index, isNewRow },
});
const remove = (row, index) => ({ type: 'remove', place: { row, index } });
const move = ([row, index], [toRow, toIndex, isNewRow]) => ({
  type: 'move',
  from: { row, index },
  to: { row: toRow, index: toIndex, isNewRow },
});
const option = (row, index, path, value) => ({
  type: 'option',
  place: { row, index },
  path: path.split('.'),
  value,
});
const setting = (path, value) => ({ type: 'setting', path: path.split('.'), value });

const edited = (format, text, ...edits) =>
  edits.reduce((result, edit) => applyEdit(result, format, edit), text);
const namesIn = (format, text) =>
  outlineOf(text, format).rows.map(({ entries }) =>
    entries.map(({ factory, code }) => factory?.name ?? code),
  );

const CODE = `// Mine.
import { cost, defineConfig, eta, git, model } from 'statusline-kit';

const spend = cost({ priority: 10 }); // cheap

export default defineConfig({
  theme: 'nord', // cool
  lines: [
    [model(), git({ when: ({ input }) => input.fast_mode })], // top
    [
      // How long.
      eta(), // soon
      spend,
    ],
  ],
});
`;

const JSON_TEXT = `{
\t// Mine.
\t"lines": [
\t\t["model", { "use": "git", "priority": 80 }], // top
\t\t[
\t\t\t// How long.
\t\t\t"eta", // soon
\t\t\t{
\t\t\t\t"use": "cost" /* cheap */
\t\t\t}
\t\t],
\t\t"clock"
\t]
}
`;

const YAML = `# Mine.
theme: nord # cool
lines:
  - - model # first
    # The branch.
    - use: git # which
      priority: 80 # high
  # Below.
  - [eta, { use: cost }] # soon
  - clock
  -
    # Alone.
    - use: text
      text: |
        a # b
`;

const FLUSH_YAML = 'lines:\n- - model\n  - git\n- use: cost\n  display:\n    label: spent\n- [eta,\n  clock]';
const FLOW_YAML = '{ lines: [[model, git], [eta]] } # all';

describe('code', () => {
  test('a segment is added with its import, and removing it gives the text back', () => {
    const added = edited('code', CODE, add('context-bar', 0, 1));
    expect(added).toBe(
      CODE.replace('{ cost,', '{ contextBar, cost,').replace('model(), ', 'model(), contextBar(), '),
    );
    expect(edited('code', added, remove(0, 1))).toBe(CODE);
  });

  test('a segment takes its comments along', () => {
    expect(edited('code', CODE, move([1, 0], [1, 1]))).toContain(
      '      spend,\n      // How long.\n      eta(), // soon\n    ],',
    );
    expect(edited('code', CODE, move([1, 0], [0, 0]))).toContain(
      '    [\n      // How long.\n      eta(), // soon\n      model(),\n',
    );
  });

  test('the comments of a removed segment stay', () => {
    expect(edited('code', CODE, remove(1, 0))).toContain('      // How long.\n      // soon\n      spend,');
  });

  test('options come and go without a trace', () => {
    const set = edited(
      'code',
      CODE,
      option(0, 0, 'display.style.color', 'cyan'),
      option(0, 0, 'display.label', "it's"),
    );
    expect(set).toContain(`model({ display: { style: { color: 'cyan' }, label: "it's" } })`);
    const unset = edited(
      'code',
      CODE,
      option(1, 0, 'display.style.bold', true),
      option(1, 0, 'display.style.bold', undefined),
    );
    expect(unset).toBe(CODE);
  });

  test('a constant that is used once is changed where it is declared', () => {
    expect(edited('code', CODE, option(1, 1, 'priority', -5))).toBe(
      CODE.replace('priority: 10', 'priority: -5'),
    );
  });

  test('a constant that is used twice is locked', () => {
    const text = CODE.replace('[model(), ', '[spend, ');
    expect(outlineOf(text, 'code').rows[0].entries[0]).toMatchObject({ code: 'spend', factory: null });
    expect(() => edited('code', text, option(0, 0, 'priority', 1))).toThrow('Code sets this');
  });

  test('an option that is code is locked, and the others are not', () => {
    expect(outlineOf(CODE, 'code').rows[0].entries[1].options.when).toBeInstanceOf(Locked);
    for (const value of [true, undefined])
      expect(() => edited('code', CODE, option(0, 1, 'when', value))).toThrow('Code sets this');
    expect(edited('code', CODE, option(0, 1, 'lines', true))).toContain('input.fast_mode, lines: true })');
  });

  test('a condition or a spread can be moved, but its code is never deleted', () => {
    const text = CODE.replace('model(), ', 'process.env.CI && model(), ...[], ');
    expect(namesIn('code', edited('code', text, move([0, 0], [1, 2])))[1]).toEqual([
      'eta',
      'cost',
      'process.env.CI && model()',
    ]);
    expect(() => edited('code', text, remove(0, 0))).toThrow('would delete code');
    expect(() => edited('code', text, { type: 'remove-row', row: 0 })).toThrow('would delete code');
  });

  test('the lines of a template literal are not indented again', () => {
    const text = CODE.replace('spend,', 'text({ text: `a\n      b` }),').replace('model }', 'model, text }');
    expect(edited('code', text, move([1, 1], [0, 0]))).toContain('`a\n      b`');
  });

  test.each([
    ['a preset as the config', 'export default { ...presets.minimal };'],
    ['its lines', 'export default { lines: presets.minimal.lines };'],
    ['a spread of its lines', 'export default { lines: [...presets.minimal.lines] } satisfies object;'],
  ])('%s is written out when a row changes', (_, config) => {
    const text = `import { presets } from "statusline-kit";\n${config}\n`;
    const result = edited('code', text, remove(0, 1));
    expect(namesIn('code', result)).toEqual([namesIn('code', text)[0].toSpliced(1, 1)]);
    expect(result).toContain('eta({ cells: 5, percent: false })');
    expect(result).not.toContain('git');
    expect(edited('code', text, setting('theme', 'nord'))).toContain('presets.minimal');
  });

  test('another preset keeps the form in which one is named, and deletes no code', () => {
    const full = { type: 'preset', name: 'full' };
    for (const config of ['{ ...presets.minimal, theme: "nord" }', '{ lines: presets.minimal.lines }']) {
      const text = `import { presets } from "statusline-kit";\nexport default ${config};\n`;
      expect(edited('code', text, full)).toBe(text.replace('minimal', 'full'));
    }
    expect(edited('yaml', 'preset: minimal\n', full)).toBe('preset: full\n');
    expect(() => edited('code', 'export default { lines: [[1 > 0 && null]] };', full)).toThrow(
      'would delete code',
    );
  });

  test.each(['{ lines: rows() }', '{ ...base }', '{ lines: [], ...base }'])(
    'the rows of %s are locked',
    (config) => {
      expect(outlineOf(`export default ${config};`, 'code').lock).toMatch('Code makes the rows');
    },
  );

  test.each([
    [
      "const { model } = require('statusline-kit');\nmodule.exports = { lines: [[model()]] };",
      '{ git, model }',
      'git()',
    ],
    [
      "import * as kit from 'statusline-kit';\nexport default { lines: [[kit.model()]] };",
      '* as kit',
      'kit.git()',
    ],
    ['export default { lines: [[]] };', "import { git } from 'statusline-kit';\n\nexport", 'git()'],
    [
      "import { model } from 'statusline-kit';\nconst git = 1;\nexport default { lines: [[model()]] };",
      'git as gitSegment',
      'gitSegment()',
    ],
  ])('a factory is imported in the way of %j', (text, imported, call) => {
    const result = edited('code', text, add('git', 0, 1));
    expect(result).toContain(imported);
    expect(result).toContain(`${call}]]`);
    expect(namesIn('code', result)[0].at(-1)).toBe('git');
  });

  test("a package's import comes and goes with its segment", () => {
    const factory = { kind: 'package', name: '@me/statusline-segment-moon-phase' };
    const result = edited('code', CODE, { type: 'add', factory, to: { row: 1, index: 2 } });
    expect(result).toContain(
      "'statusline-kit';\nimport moonPhaseSegment from '@me/statusline-segment-moon-phase';\n",
    );
    expect(edited('code', result, remove(1, 2))).toBe(CODE);
  });

  test('a row that grows too long is broken up', () => {
    const result = edited('code', CODE, option(0, 0, 'display.label', 'x'.repeat(40)));
    expect(result).toContain(`    [\n      model({ display: { label: '${'x'.repeat(40)}' } }),\n      git({`);
  });
});

describe('JSON', () => {
  test('a name becomes an object for its options, and a name again without them', () => {
    const set = edited('json', JSON_TEXT, option(0, 0, 'display.label', 'on'));
    expect(set).toBe(JSON_TEXT.replace('"model"', '{ "use": "model", "display": { "label": "on" } }'));
    expect(edited('json', set, option(0, 0, 'display.label', undefined))).toBe(JSON_TEXT);
  });

  test('a setting goes above the rows, and a row is indented like the others', () => {
    const result = edited(
      'json',
      '{\n\t"lines": [\n\t\t["model"]\n\t]\n}\n',
      setting('theme', 'nord'),
      add('git', 1, 0, true),
    );
    expect(result).toBe('{\n\t"theme": "nord",\n\t"lines": [\n\t\t["model"],\n\t\t["git"]\n\t]\n}\n');
  });

  test('a config that extends the home one starts without rows', () => {
    expect(JSON.parse(edited('json', '{"extends":"home"}', add('git', 0, 0, true)))).toEqual({
      extends: 'home',
      lines: [['git']],
    });
  });
});

describe('YAML', () => {
  test('options are written as blocks in a block, and between braces in brackets', () => {
    const result = edited(
      'yaml',
      YAML,
      option(0, 0, 'display.style.color', '#ff0000'),
      option(1, 0, 'priority', 1),
    );
    expect(result).toContain(
      '  - - use: model # first\n      display:\n        style:\n          color: "#ff0000"\n',
    );
    expect(result).toContain('[{ use: eta, priority: 1 }, { use: cost }] # soon');
  });

  test.each(['no', '12', 'a: b', ' x', '{used}', 'a, b', '', '# c', 'null', 'é\n'])(
    'the text %j stays text',
    (text) => {
      for (const row of [0, 1]) {
        const data = parseData('a.yaml', edited('yaml', YAML, option(row, 0, 'display.label', text)));
        expect(data.lines[row][0].display.label).toBe(text);
      }
    },
  );

  test('an anchor and its alias are locked', () => {
    const text = 'lines:\n  - - &g { use: git }\n    - model\n  - [*g]\n';
    expect(namesIn('yaml', text)).toEqual([['&g { use: git }', 'model'], ['*g']]);
    expect(() => edited('yaml', text, option(0, 0, 'priority', 1))).toThrow('Code sets this');
  });

  test('a file of comments alone gets the default rows', () => {
    expect(edited('yaml', '# Soon.\n', remove(0, 0))).toMatch(/^# Soon.\nlines:\n {2}- \[\s+directory,/);
  });
});

test.each([
  ['code', CODE],
  ['json', JSON_TEXT],
  ['json', JSON.stringify({ lines: [['model', ['git', null, 'cost']], ['eta']] })],
  ['json', JSON.stringify({ lines: [['model', { use: 'git' }], ['eta']] }, null, 4)],
  ['yaml', YAML],
  ['yaml', FLUSH_YAML],
  ['yaml', FLOW_YAML],
  ['yaml', YAML.replace('\n', '\r\n')],
])('any run of edits to %s does what it says, and loses no comment (%#)', (format, original) => {
  const stateOf = (text) =>
    outlineOf(text, format).rows.map(({ entries }) =>
      entries.map(({ factory, options }) => ({ name: factory.name, options })),
    );
  const commentsOf = (text) => (text.match(/(\/\/|\/\*|#) [A-Za-z]{2,}/g) ?? []).sort();
  const step = fc.tuple(fc.nat(8), fc.nat(), fc.nat(), fc.nat(), fc.nat());
  const property = fc.property(fc.array(step, { minLength: 3, maxLength: 8 }), (steps) => {
    let text = original;
    for (const [kind, a, b, c, d] of steps) {
      const rows = stateOf(text);
      const row = a % rows.length;
      const index = b % rows[row].length;
      const entry = rows[row][index];
      if (!entry) continue;
      const isNewRow = d % 3 === 0;
      const to = { row: c % (rows.length + Number(isNewRow)), isNewRow };
      const put = (moved) => {
        if (isNewRow) rows.splice(to.row, 0, []);
        to.index = d % (rows[to.row].length + 1);
        rows[to.row].splice(to.index, 0, moved);
      };
      let edit: Edit;
      if (kind === 0) {
        put({ name: 'vim', options: {} });
        edit = { type: 'add', factory: builtIn('vim'), to };
      } else if (kind <= 3) {
        put(rows[row].splice(index, 1)[0]);
        edit = { type: 'move', from: { row, index }, to };
      } else if (kind === 4) {
        rows.splice(c % rows.length, 0, ...rows.splice(row, 1));
        edit = { type: 'move-row', from: row, to: c % rows.length };
      } else if (kind === 5) {
        entry.options.display = { ...entry.options.display, icon: `#${c}` };
        edit = option(row, index, 'display.icon', `#${c}`);
      } else if (kind === 6) {
        delete entry.options.priority;
        edit = option(row, index, 'priority', undefined);
      } else if (entry.name === 'vim' && kind === 7) {
        rows[row].splice(index, 1);
        edit = remove(row, index);
      } else if (entry.name === 'vim') {
        rows[row].splice(index, 0, entry);
        edit = { type: 'copy', place: { row, index } };
      } else continue;

      text = applyEdit(text, format, edit);
      const filled = (state) => state.filter((entries) => entries.length > 0);
      expect(filled(stateOf(text)), text).toEqual(filled(rows));
      expect(commentsOf(text), text).toEqual(commentsOf(original));
      if (format !== 'code') parseData(`config.${format}`, text);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
