import { describe, expect, test } from 'vitest';
import { parseTerminalOutput } from '../text/terminal-output';
import { frameOf, rowOf, shows } from './fixtures/frame';

describe('statuses', () => {
  test('a stale segment is marked without colour, even when it is cut', () => {
    const stale = shows('a-long-branch-name', { status: 'stale' });
    expect(frameOf({ lines: [stale] }, { env: { NO_COLOR: '1' } }).lines).toEqual([
      'a-long-branch-name (old)',
    ]);
    expect(rowOf([stale], 12)).toBe('a-lon… (old)');
  });

  test('a late segment shows nothing, and a failed one shows its name', () => {
    const line = [
      shows('a', { status: 'late' }),
      shows('b', { name: 'weather', status: 'error' }),
      shows('c'),
    ];
    expect(rowOf(line)).toBe('✗ weather · c');
  });

  test('a frame is never blank', () => {
    const lines = [shows(null), shows('  ')];
    expect(frameOf({ lines }).rows).toEqual(['statusline']);
    expect(frameOf({ lines }, { input: { model: { display_name: 'Opus' } } }).rows).toEqual(['Opus']);
    expect(frameOf({ lines }).segments.map(({ status }) => status)).toEqual(['empty', 'empty']);
  });

  test('each notice is one row that fits', () => {
    const { rows } = frameOf(
      { lines: [shows('a')] },
      { width: 20, notices: [{ cause: 'config.ts:\nit is \x1b[2Jbroken badly' }] },
    );
    expect(rows).toEqual(['a', '! config.ts: it is…']);
  });

  test('a segment reports its text as drawn, or its longest form when it had no room', () => {
    const line = [shows({ forms: ['first', '1st'] }), shows({ forms: ['second', '2nd'] }, { priority: 1 })];
    expect(frameOf({ lines: [line] }, { width: 4 }).segments.map(({ text }) => text)).toEqual([
      '1st',
      'second',
    ]);
  });
});

describe('nonsense from render', () => {
  const cyclic = [];
  cyclic.push(cyclic);

  test.each([
    [{ label: 'x' }, 'an object with label'],
    [true, 'returned true'],
    [Number.NaN, 'returned NaN'],
    [{ text: undefined }, 'a span whose text is undefined'],
    [{ text: 'x', role: 'red' }, 'the role "red"'],
    [{ text: 'x', color: 'pink' }, 'the color "pink"'],
    [{ forms: 'x' }, 'forms that are "x"'],
    [{ fill: 'x' }, 'minWidth is undefined'],
    [{ rows: Array(41).fill('x') }, '41 rows'],
    [Promise.resolve('x'), 'must be synchronous'],
    [cyclic, 'contain itself'],
    [() => 'x'.repeat(100_000_000), 'over 20000 characters'],
    [() => new Array(1e9), 'over 20000 characters'],
  ])('case %# is the error of that segment alone', (content, message) => {
    const { rows, segments } = frameOf({ lines: [[shows(content, { name: 'odd' }), shows('fine')]] });
    expect(rows).toEqual(['✗ odd · fine']);
    expect(segments[0].status).toBe('error');
    expect(segments[0].error.message).toContain(message);
  });

  test('zero is something to show', () => {
    expect(rowOf([shows([0, null, false, { text: '%' }])])).toBe('0%');
  });
});

describe('when and display', () => {
  const spent = (usd, options) =>
    shows(`$${usd}`, { data: { usd, plan: { name: 'max' } }, value: ({ data }) => data.usd, ...options });
  const statusOf = (segment) => frameOf({ lines: [segment] }).segments[0].status;

  test.each([
    [{ atLeast: 5 }, 'ok'],
    [{ atLeast: 1, below: 5 }, 'empty'],
    [{ field: 'plan.name', equals: 'max' }, 'ok'],
    [{ field: 'plan.name', not: 'max' }, 'empty'],
    [{ field: 'plan.missing', equals: null }, 'ok'],
    [{ field: 'plan.missing', below: 1 }, 'empty'],
    [{ field: 'plan.missing' }, 'empty'],
    [({ data }) => data.usd > 9, 'empty'],
  ])('when %j leaves a value of 5 %s', (when, status) => {
    expect(statusOf(spent(5, { when }))).toBe(status);
  });

  test('a segment with no value is tested by its text', () => {
    expect(statusOf(shows('12', { when: { atLeast: 10 } }))).toBe('ok');
    expect(statusOf(shows('main', { when: { not: 'main' } }))).toBe('empty');
  });

  test('the last threshold that matches is laid over the style', () => {
    const thresholds = [
      { atLeast: 1, role: 'warning' },
      { atLeast: 5, role: 'danger' },
    ];
    const paint = (usd) =>
      frameOf({ colors: '16', lines: [spent(usd, { display: { style: { role: 'ok' }, thresholds } })] })
        .lines[0];
    expect([0, 2, 7].map(paint)).toEqual(['\x1b[32m$0\x1b[39m', '\x1b[33m$2\x1b[39m', '\x1b[31m$7\x1b[39m']);
  });
});

describe('between segments', () => {
  const styled = (text, display) => shows(text, { display });

  test('a segment chooses what follows it, and a hidden one passes on a real separator', () => {
    const line = (b) => [
      styled('a', { separator: ' ' }),
      styled(b, { separator: ' | ' }),
      shows('c'),
      shows('d'),
    ];
    expect([rowOf(line('b')), rowOf(line(null))]).toEqual(['a b | c · d', 'a | c · d']);
  });

  test('merged segments have no separator, and tight ones no padding', () => {
    const line = [styled('a', { merge: true }), styled('b', { merge: 'tight' }), shows('c'), shows('d')];
    expect(rowOf(line, 80, { padding: [1, 2], separator: '|' })).toBe(' a   bc  | d');
    expect(rowOf(line, 80, { style: 'capsule', colors: 'none' })).toBe('[a bc] [d]');
  });

  test('a merge does not reach past a hidden segment', () => {
    expect(rowOf([styled('a', { merge: 'tight' }), styled(null, { separator: '/' }), shows('c')])).toBe(
      'a/c',
    );
  });

  test("a separator takes the config's style, its own, or that of the segment before it", () => {
    const lines = [
      [
        styled('a', { style: { color: 'red' } }),
        styled('b', { separatorStyle: { color: 'blue' } }),
        shows('c'),
      ],
    ];
    const {
      lines: [row],
    } = frameOf({ lines, separator: '|', separatorStyle: 'inherit' });
    expect(parseTerminalOutput(row)[0].map(({ text, color }) => [text, color])).toEqual([
      ['a|', 1],
      ['b', undefined],
      ['|', 4],
      ['c', undefined],
    ]);
  });

  test("textStyle reaches every segment and separator, under a segment's own style", () => {
    const lines = [[shows({ text: 'a', role: 'ok' }), styled('b', { style: { color: 'red' } })]];
    const [spans] = parseTerminalOutput(frameOf({ lines, textStyle: { color: 208, bold: true } }).lines[0]);
    expect(spans.map(({ text, color, bold }) => [text, color, bold])).toEqual([
      ['a · ', 208, true],
      ['b', 1, true],
    ]);
  });

  test('columns line up in the rows that have room', () => {
    const lines = [
      [shows('a'), shows('bb'), shows('c')],
      [shows('dddd'), shows('e'), shows('f')],
      [shows('g'), shows('h'.repeat(12))],
    ];
    expect(frameOf({ lines, align: true }, { width: 17 }).rows).toEqual([
      'a    · bb · c',
      'dddd · e  · f',
      'g · hhhhhhhhhhhh',
    ]);
  });

  test('a right margin stays free', () => {
    expect(rowOf([shows({ gap: true }), shows('z')], 10, { rightMargin: 6 })).toBe('   z');
  });

  test('maxWidth picks a shorter form before it cuts', () => {
    const row = (maxWidth) => rowOf([styled({ forms: ['eleven long', 'short'] }, { maxWidth })]);
    expect([11, 10, 3].map(row)).toEqual(['eleven long', 'short', 'sh…']);
  });

  test('the row below a fill starts under it', () => {
    const bar = shows(({ width }) => ({ fill: '='.repeat(width), minWidth: 2, below: 'legend of the bar' }));
    expect(rowOf([shows('a'), bar], 12)).toBe('a · ========\n    legend…');
  });
});

describe('the view', () => {
  test('a bar is full only at 1, and empty only at 0', () => {
    const bar = (fraction) => rowOf([shows((view) => view.bar(fraction, { cells: 4 }))]);
    expect([Number.NaN, 0, 0.01, 0.5, 0.99, 1, 7].map(bar).join(' ')).toBe(
      '▱▱▱▱ ▱▱▱▱ ▰▱▱▱ ▰▰▱▱ ▰▰▰▱ ▰▰▰▰ ▰▰▰▰',
    );
  });

  test('glyphs and words follow the config, and fall back', () => {
    const segment = shows(
      ({ glyph, localize }) => glyph({ unicode: '↑', ascii: '^' }) + localize({ en: 'up' }),
    );
    expect(rowOf([segment], 80, { glyphs: 'nerd', locale: 'ko' })).toBe('↑up');
    expect(rowOf([segment], 80, { glyphs: 'ascii' })).toBe('^up');
  });
});

describe('text stays text', () => {
  test('escapes, line breaks and direction overrides are taken out of every part', () => {
    const hostile = 'a\x1b[2J\x1b]8;;https://example.com\x07b\n\u202ec';
    const lines = [[shows(hostile, { display: { label: hostile, icon: hostile } }), shows('d')]];
    expect(frameOf({ lines, separator: hostile, colors: 'none' }).lines).toEqual(['ab c ab c ab cab cd']);
  });

  test('a link is written whole, unless links or colours are off', () => {
    const lines = [shows({ text: '#7', link: 'https://example.com/7' })];
    expect(frameOf({ lines }).lines).toEqual(['\x1b]8;;https://example.com/7\x07#7\x1b]8;;\x07']);
    expect(frameOf({ lines, links: false }).lines).toEqual(['#7']);
    expect(frameOf({ lines }, { env: { NO_COLOR: '1' } }).lines).toEqual(['#7']);
  });
});
