import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { frameOf, rowOf, shows } from './fixtures/frame';

const gap = shows({ gap: true });
const filler = (options) => shows(({ width }) => ({ fill: '='.repeat(width), minWidth: 4 }), options);

test('separators collapse around segments with nothing to show', () => {
  expect(rowOf([shows(null), shows('a'), shows(''), shows('b'), shows([])])).toBe('a · b');
});

test('labels go first, then segments shrink, then they leave, lowest priority first', () => {
  const line = [
    shows({ forms: ['lowest', 'lo'] }, { priority: 10 }),
    shows({ forms: ['highest', 'high'] }, { priority: 90, display: { label: 'is' } }),
  ];
  expect([19, 18, 15, 11, 8, 6, 3, 1].map((width) => rowOf(line, width))).toEqual([
    'lowest · is highest',
    'lowest · highest',
    'lo · highest',
    'lo · high',
    'highest',
    'high',
    'hi…',
    '…',
  ]);
});

test('among equals the rightmost leaves first', () => {
  expect(rowOf([shows('aa'), shows('bb'), shows('cc')], 8)).toBe('aa · bb');
});

test('only the row that is too wide is cut', () => {
  const { rows } = frameOf({ lines: [shows('a'), shows('b'.repeat(45)), shows('c')] }, { width: 36 });
  expect(rows).toEqual(['a', `${'b'.repeat(35)}…`, 'c']);
});

test('where the width is unknown, rows are whole and a fill takes 80 cells', () => {
  const { rows } = frameOf({ lines: [shows('x'.repeat(100)), filler()] }, { cells: null });
  expect(rows.map((row) => row.length)).toEqual([100, 80]);
});

test('a right-aligned segment ends at the last cell', () => {
  expect(frameOf({ lines: [[shows('a'), gap, shows('z')]] }, { width: 70 }).rows).toEqual([
    `${'a'.padEnd(69)}z`,
  ]);
});

test('two gaps centre what is between them', () => {
  expect(rowOf([shows('a'), gap, shows('m'), gap, shows('z')], 11)).toBe('a    m    z');
});

test('an indent survives the host trimming the line', () => {
  const lines = [[gap, shows('z')]];
  expect(frameOf({ lines }, { width: 4 }).lines).toEqual(['\x1b[0m   z']);
  expect(frameOf({ lines }, { width: 4, env: { NO_COLOR: '1' } }).lines).toEqual(['\u2800  z']);
});

test('fills share what the rest of the row leaves', () => {
  expect(rowOf([shows('a'), filler({ display: { icon: '*' } })], 16)).toBe('a · * ==========');
  expect(rowOf([filler(), filler()], 15)).toBe('====== · ======');
  expect(rowOf([filler()], 2)).toBe('==');
});

test('a segment with rows of its own gets them whole, without the style', () => {
  const band = shows(({ width }) => ({ rows: ['-'.repeat(width), '', 'x'] }));
  expect(rowOf([shows('a'), band, shows('b')], 9, { style: 'capsule' })).toBe('▐a▌▐b▌\n---------\nx');
});

const characters = [
  'a',
  'b',
  ' ',
  '機',
  '상',
  '█',
  '·',
  'e\u0301',
  '👩‍👩‍👧',
  '🇰🇷',
  '⚠\ufe0f',
  '\x1b[31m',
  '\n',
];
const text = fc.string({ unit: fc.constantFrom(...characters), maxLength: 24 });
const content = fc.oneof(
  text,
  fc.record({
    forms: fc.array(fc.tuple(text, fc.record({ text, role: fc.constant('ok') })), { maxLength: 3 }),
  }),
  fc.record({ rows: fc.array(text, { maxLength: 2 }) }),
  fc.record({ fill: text, minWidth: fc.nat(20) }),
  fc.constant(({ width }) => ({ fill: '='.repeat(width), minWidth: 3 })),
  fc.constant({ gap: true }),
);
const options = fc.record({
  priority: fc.nat(3),
  status: fc.constantFrom('ok', 'ok', 'ok', 'stale', 'error'),
  display: fc.record(
    {
      label: text,
      icon: text,
      separator: text,
      merge: fc.constantFrom(true, 'tight'),
      maxWidth: fc.integer({ min: 1, max: 20 }),
      format: fc.constant('<{text}>'),
      style: fc.constant({ background: 'blue' }),
    },
    { requiredKeys: [] },
  ),
});
const glyphs = fc.array(fc.constantFrom('', '\ue0b2', '機機', '\n'), { maxLength: 3 });
const config = fc.record({
  lines: fc.array(
    fc.array(
      fc.tuple(content, options).map(([c, o]) => shows(c, o)),
      { maxLength: 6 },
    ),
    { maxLength: 2 },
  ),
  style: fc.constantFrom('plain', 'powerline', 'capsule'),
  glyphs: fc.constantFrom('unicode', 'nerd', 'ascii'),
  colors: fc.constantFrom('truecolor', '256', '16', 'none'),
  ambiguousWidth: fc.constantFrom(1, 2),
  padding: fc.constantFrom(undefined, 0, [3, 1]),
  align: fc.boolean(),
  powerline: fc.record({ separators: glyphs, startCaps: glyphs, endCaps: glyphs }, { requiredKeys: [] }),
});

test('no row is blank or wider than the host allows, whatever the config and width', () => {
  fc.assert(
    fc.property(config, fc.integer({ min: 1, max: 90 }), (drawn, width) => {
      const { lines } = frameOf(drawn, { width, notices: [{ cause: 'a notice' }] });
      expect(lines.length).toBeGreaterThan(1);
      for (const line of lines) {
        expect(line).not.toBe('');
        expect(line).toBe(line.trim());
        expect(stringWidth(line, { ambiguousIsNarrow: drawn.ambiguousWidth === 1 })).toBeLessThanOrEqual(
          width,
        );
      }
    }),
    { seed: 1, numRuns: 600 },
  );
});

test('what follows a gap with a place starts there, and neither side takes room from the other', () => {
  const sides = (left, right, width = 50) =>
    frameOf({ lines: [[shows(left), shows({ gap: true, at: 60 }), shows(right)]] }, { width }).rows;
  const right = { forms: ['too long for its twenty cells', 'right'] };
  expect(sides('left', right)).toEqual([`${'left'.padEnd(30)}right`]);
  expect(sides({ forms: ['l'.repeat(29), 'left'] }, null)).toEqual(['left']);
  expect(sides(null, right)).toEqual([`${' '.repeat(30)}right`]);
  expect(sides('left', right, 20)).toEqual([`left${'right'.padStart(16)}`]);
});

test('display.minWidth pads a segment', () => {
  const { rows } = frameOf({ lines: [[shows('a', { display: { minWidth: 3 } }), shows('b')]] });
  expect(rows).toEqual(['a   · b']);
});
