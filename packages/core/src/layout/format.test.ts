import { draw } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { defineSegment } from '../api/segment';
import { frameOf, rowOf, shows } from './fixtures/frame';
import { formatProblems } from './format';

const data = {
  name: 'main',
  used: 48_240,
  usd: 128.4,
  share: 24.06,
  seconds: 184_530,
  sum: 0.1 + 0.2,
  none: null,
  zero: 0,
  files: { staged: 2 },
  list: ['a', 'b'],
  hostile: 'a\x1b[2J\n{name}',
};

const formatted = (format, content = 'own', display = {}) =>
  frameOf({ lines: [shows(content, { data, display: { format, ...display } })] }).segments[0].text;

describe('a format', () => {
  test.each([
    ['{name} +{files.staged} {zero} {sum}', 'main +2 0 0.3'],
    ['{used:tokens} {used:tokens.1} {zero:tokens.1}', '48k 48.2k 0'],
    ['{usd:usd} {usd:usd.2}', '$128 $128.40'],
    ['{share:percent} {share:percent.1} {share:number.1} {share:bar.4}', '24% 24.1% 24.1 ▰▱▱▱'],
    ['{seconds:duration}, {seconds:minutes}, {zero:minutes}', '2d 3h, 2d 3h 15m, <1m'],
    ['{used:bytes} {zero:bytes}', '47.1K 0B'],
    ['{list} {list.1} {list.length}', 'a, b b 2'],
    ['{{{name}}} {{name}}', '{main} {name}'],
    ['{ name } {name:tokens}', 'main main'],
    ['{name} {none:usd}', 'main ?'],
    ['{hostile}', 'a {name}'],
    ['<{text}> {value}', '<own> own'],
  ])('%j draws %j', (format, text) => {
    expect(formatted(format)).toBe(text);
  });

  test('a time names the day unless it is today', async () => {
    const now = new Date(2026, 0, 1, 9).getTime();
    const times = defineSegment({
      name: 'times',
      load: () => ({ a: now, b: now + 86_400_000 }),
      render: () => null,
    });
    expect((await draw(times({ display: { format: '{a:time} {b:time}' } }), { now })).text).toBe(
      '09:00 Fri 09:00',
    );
  });

  test('shows nothing when it knows nothing, and reaches nothing that the data only inherits', () => {
    expect(['cost {none}', '{name.length}', '{files.constructor.name}'].map((f) => formatted(f))).toEqual([
      '',
      '',
      '',
    ]);
  });

  test('shows data that the segment itself would not, but fixed words only beside its text', () => {
    expect(['{zero}', 'on', 'is {text}'].map((format) => formatted(format, null))).toEqual(['0', '', '']);
  });

  test("keeps the segment's shorter forms, its width and its link", () => {
    const display = { format: '[{text}]' };
    expect(rowOf([shows({ forms: ['long one', 'one'] }, { display })], 6)).toBe('[one]');
    expect(rowOf([shows(({ width }) => ({ fill: '='.repeat(width), minWidth: 1 }), { display })], 6)).toBe(
      '[====]',
    );
    const linked = shows(
      { text: 'x', link: 'https://example.com/' },
      { data, display: { format: '{name}' } },
    );
    expect(frameOf({ lines: [linked] }).lines[0]).toContain('https://example.com/\x07main');
  });

  test('is styled, and thresholds still test the value and may change the words', () => {
    const thresholds = [
      { atLeast: 5, color: 'red' },
      { atLeast: 9, format: 'full' },
    ];
    const display = { format: 'n={name}', style: { color: 'cyan' }, thresholds };
    const rows = ['1', '5', '9'].map((own) => frameOf({ lines: [shows(own, { data, display })] }).lines[0]);
    expect(rows).toEqual(['\x1b[36mn=main\x1b[39m', '\x1b[31mn=main\x1b[39m', '\x1b[36mfull\x1b[39m']);
  });
});

describe('described fields', () => {
  const work = defineSegment({
    name: 'work',
    defaults: { counts: false },
    fields: {
      'files.staged': { description: 'Staged files', needs: { counts: true }, mark: () => '~' },
      done: { description: 'How far along', isFraction: true },
      steps: 'The steps',
    },
    load: ({ options }) => ({ files: { staged: options.counts ? 2 : null }, done: 0.5, steps: [] }),
    render: () => 'work',
  });
  const problemsOf = (format) => formatProblems({ format }, work.definition);

  test('turn on the options that they need, carry their mark, and know their scale', async () => {
    expect((await draw(work({ display: { format: '{files.staged} {done:percent}' } }))).text).toBe('~2 50%');
  });

  test('may be named, as may what is inside them', () => {
    expect(problemsOf('{files.staged} {steps.0.name} {text} {value}')).toEqual([]);
  });

  test.each([
    ['{files.stagd}', 'unknown name "files.stagd". Use one of: files.staged, done, steps, text, value.'],
    ['{step}', 'Use one of: steps, files.*, done, text, value.'],
    ['{}', 'unknown name ""'],
    ['{done:pct}', 'unknown unit in "{done:pct}". Use one of: tokens, usd, percent,'],
    ['{done:percent.9}', 'percent takes a number up to 6'],
    ['{done', 'a lone "{"'],
  ])('%j is refused', (format, message) => {
    expect(problemsOf(format)).toEqual([expect.stringContaining(message)]);
  });

  test('a segment that describes none is checked against its data', async () => {
    const node = defineSegment({ name: 'node', load: () => ({ version: 22 }), render: () => 'x' });
    expect(formatProblems({ format: '{any}' }, node.definition)).toEqual([]);
    expect((await draw(node({ display: { format: '{version} {verison}' } }))).lines).toEqual([
      '22 ?',
      '! node: display.format has an unknown name "verison". Use one of: version, value, text.',
    ]);
  });
});
