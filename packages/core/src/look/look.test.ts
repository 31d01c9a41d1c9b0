import { describe, expect, test } from 'vitest';
import { frameOf, rowOf, shows } from '../layout/fixtures/frame';
import { contrast, nearestOf256 } from './color';
import { defineTheme } from './define-theme';
import { depthOf } from './depth';
import { themeNames, themes } from './themes';

describe('colour depth', () => {
  test.each([
    [undefined, {}, '256'],
    ['auto', { COLORTERM: 'truecolor' }, 'truecolor'],
    ['auto', { TERM: 'xterm-256color' }, '256'],
    ['auto', { TERM: 'linux' }, '16'],
    ['auto', { TERM: 'dumb' }, 'none'],
    ['auto', { NO_COLOR: '' }, '256'],
    ['16', { COLORTERM: 'truecolor' }, '16'],
    ['truecolor', { NO_COLOR: '1' }, 'none'],
  ])('%s with %j is %s', (setting, env, depth) => {
    expect(depthOf(setting, env)).toBe(depth);
  });

  test.each([
    ['truecolor', '\x1b[38;2;217;119;87mx\x1b[39m'],
    ['256', '\x1b[38;5;173mx\x1b[39m'],
    ['16', '\x1b[36mx\x1b[39m'],
    ['none', 'x'],
  ])('at %s the accent is written as %j', (colors, line) => {
    expect(frameOf({ colors, lines: [shows({ text: 'x', role: 'accent' })] }).lines).toEqual([line]);
  });

  test('a colour of the 256 is its own nearest', () => {
    expect(['#5f87af', '#303030', '#fff'].map(nearestOf256)).toEqual([67, 236, 231]);
  });

  test('the first sixteen are written by name', () => {
    const lines = [shows({ text: 'x', color: 9, background: 15 })];
    expect(frameOf({ lines }).lines).toEqual(['\x1b[107m\x1b[91mx\x1b[39m\x1b[49m']);
  });
});

describe('styles', () => {
  const line = [shows('a'), shows('b'), shows({ gap: true }), shows('c')];

  test.each([
    [{ style: 'plain', separator: ' / ' }, 'a / b            c'],
    [{ style: 'powerline', glyphs: 'nerd' }, ' a \ue0b0 b \ue0b0      \ue0b2 c '],
    [{ style: 'powerline' }, ' a  b ▓▒░   ░▒▓ c '],
    [{ style: 'powerline', colors: 'none' }, 'a › b            c'],
    [{ style: 'capsule', glyphs: 'nerd' }, '\ue0b6a\ue0b4 \ue0b6b\ue0b4        \ue0b6c\ue0b4'],
    [{ style: 'capsule', colors: 'none' }, '[a] [b]        [c]'],
  ])('%j draws %j', (config, row) => {
    expect(rowOf(line, 18, config)).toBe(row);
  });

  test.each(['plain', 'powerline', 'capsule'])('with ASCII glyphs %s is wholly ASCII', (style) => {
    const lines = [
      [shows((view) => view.bar(0.5), { status: 'stale' }), shows('', { status: 'error' })],
      [shows({ gap: true }), shows('z')],
      shows('long'.repeat(20)),
    ];
    for (const colors of ['256', 'none']) {
      const frame = frameOf({ style, colors, glyphs: 'ascii', lines }, { width: 40, notices: ['notice'] });
      expect([...frame.lines.join('')].filter((character) => character > '~')).toEqual([]);
    }
  });
});

/** The foreground and background of each `x` in a painted row. */
function colorsOfText(line) {
  const pen = {};
  const found = [];
  for (const [, codes, text] of line.matchAll(/\[([\d;]+)m *(x*)/g)) {
    const [code, mode, ...rest] = codes.split(';').map(Number);
    const layer = Math.floor(code / 10) % 3 === 0 ? 'color' : 'background';
    const hex = `#${rest.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
    if (mode) pen[layer] = mode === 5 ? rest[0] : hex;
    else if (code >= 30) pen[layer] = code % 10 === 9 ? undefined : (code % 10) + (code >= 90 ? 8 : 0);
    found.push(...Array.from(text, () => ({ ...pen })));
  }
  return found;
}

describe('contrast', () => {
  const series = Array.from({ length: 8 }, (_, index) => ({ series: index }));
  const spans = ['text', 'accent', 'muted', 'ok', 'warning', 'danger', ...series].map((role) => ({
    text: 'x',
    role,
  }));
  const chosen = ['#777', '#f00', '#00f', '#fff', 8].map((background) =>
    shows(spans, { display: { style: { background } } }),
  );
  const line = [...Array(10).fill(shows(spans)), shows(spans, { status: 'stale' }), ...chosen];

  test.each(themeNames)('in %s all text on a background reaches 4.5, in every style and depth', (theme) => {
    for (const style of ['plain', 'powerline', 'capsule']) {
      for (const colors of ['truecolor', '256', '16']) {
        const [row] = frameOf({ theme, style, colors, lines: [line] }, { width: 600 }).lines;
        const pairs = colorsOfText(row).filter(({ background }) => background !== undefined);
        expect(pairs.length).toBeGreaterThanOrEqual(style === 'plain' ? 60 : 200);
        expect(pairs.filter(({ color, background }) => contrast(color, background) < 4.5)).toEqual([]);
      }
    }
  });

  test('the default theme reads on dark and on light terminals', () => {
    const { text: _, surface: __, series: colors, ...roles } = themes.default;
    for (const color of [...colors, ...Object.values(roles)]) {
      expect(Math.min(contrast(color, '#fff'), contrast(color, '#1e1e1e')), color).toBeGreaterThanOrEqual(3);
    }
  });
});

describe('defineTheme', () => {
  test('changes only the colours it is given', () => {
    expect(defineTheme({ extends: 'nord', accent: '#f0f' })).toEqual({ ...themes.nord, accent: '#f0f' });
  });

  test.each([
    [{ extends: 'nrod' }, 'no theme "nrod"'],
    [{ acent: '#fff' }, 'no role "acent"'],
    [{ accent: 'pink' }, 'accent is "pink"'],
    [{ series: [] }, 'a list of colours'],
  ])('refuses %j', (colors, message) => {
    expect(() => defineTheme(colors)).toThrow(message);
  });
});
