import { claude } from '@statusline-kit/hosts';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { frameOf, rowOf, shows } from '../layout/fixtures/frame';
import { contrast, isLight, mix, nearestOf256, toRgb } from './color';
import { defineTheme } from './define-theme';
import { depthOf } from './depth';
import { themeNames, themes } from './themes';

describe('colour depth', () => {
  test.each([
    [undefined, {}, '256'],
    ['auto', { COLORTERM: 'truecolor' }, 'truecolor'],
    ['auto', { TERM: 'xterm-256color' }, '256'],
    ['auto', { COLORTERM: 'truecolor', TERM: 'screen', TMUX: '/tmp/tmux-0/default,1,0' }, '256'],
    ['auto', { COLORTERM: 'truecolor', TMUX: 'x', CLAUDE_CODE_TMUX_TRUECOLOR: '1' }, 'truecolor'],
    ['auto', { TERM: 'linux' }, '16'],
    ['auto', { TERM: 'dumb' }, 'none'],
    ['auto', { NO_COLOR: '' }, '256'],
    ['16', { COLORTERM: 'truecolor' }, '16'],
    ['truecolor', { NO_COLOR: '1' }, 'none'],
  ])('%s with %j is %s', (setting, env, depth) => {
    expect(depthOf(setting, env, claude.open({ env }).keepsTruecolor())).toBe(depth);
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

  test.each(['truecolor', '256', '16'])("at %s a named colour is the terminal's own", (colors) => {
    const lines = [
      [shows({ text: 'x', color: 'cyan' })],
      [shows({ text: 'x', color: 'brightRed', background: 'gray' })],
    ];
    expect(frameOf({ colors, lines }).lines).toEqual([
      '\x1b[36mx\x1b[39m',
      '\x1b[100m\x1b[91mx\x1b[39m\x1b[49m',
    ]);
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
    [
      {
        style: 'powerline',
        padding: 0,
        powerline: { separators: ['>'], startCaps: ['(', '['], endCaps: [')'] },
      },
      '(a>b)          [c)',
    ],
    [
      {
        style: 'powerline',
        glyphs: 'nerd',
        powerline: { colors: [{ background: 4 }], startCaps: [], endCaps: [] },
      },
      ' a \ue0b1 b          c ',
    ],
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
      const frame = frameOf(
        { style, colors, glyphs: 'ascii', lines },
        { width: 40, notices: [{ cause: 'notice' }] },
      );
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

const looks = ['truecolor', '256', '16'].flatMap((depth) =>
  ['subtle', 'vivid'].map((colors) => [depth, { colors }]),
);

/** The colours of each segment's `x` in a powerline. */
function blocksOf(config, displays) {
  const lines = displays.map((row) => row.map((display) => shows('x', { display })));
  return frameOf({ style: 'powerline', ...config, lines }, { width: 600 }).lines.map(colorsOfText);
}

function apart(a, b) {
  const [from, to] = [toRgb(a), toRgb(b)];
  return Math.hypot(...from.map((channel, index) => channel - to[index]));
}

describe('blocks', () => {
  test.each(themeNames)('in %s neighbours differ, at every depth', (theme) => {
    for (const [colors, powerline] of looks) {
      for (const row of blocksOf({ theme, colors, powerline }, [Array(20).fill({}), Array(3).fill({})])) {
        const steps = row.slice(1).map(({ background }, at) => apart(background, row[at].background));
        expect(Math.min(...steps), `${colors} ${powerline.colors}`).toBeGreaterThan(
          colors === 'truecolor' ? 8 : 30,
        );
      }
    }
  });

  test.each(themeNames)('in %s the categories of a bar differ in 256 and 16 colours', (theme) => {
    for (const colors of ['256', '16']) {
      const lines = [shows(themes[theme].series.map((color) => ({ text: 'x', color })))];
      const shown = colorsOfText(frameOf({ theme, colors, lines }).lines[0]).map(({ color }) => color);
      expect(new Set(shown).size).toBe(8);
    }
  });

  test('chosen colours stay apart and legible when they are reduced', () => {
    const hex = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);
    fc.assert(
      fc.property(hex, hex, fc.constantFrom('256', '16'), (background, color, colors) => {
        const near = mix(background, isLight(background) ? '#000' : '#fff', 0.03);
        const [[first, second]] = blocksOf({ colors }, [
          [{ style: { background: near } }, { style: { background, color } }],
        ]);
        expect(first.background).not.toBe(second.background);
        expect(contrast(first.color, first.background)).toBeGreaterThanOrEqual(4.5);
        const meant = contrast(color, background);
        if (meant >= 3)
          expect(contrast(second.color, second.background)).toBeGreaterThanOrEqual(Math.min(meant, 4.5));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('a list of colours starts again on each row, or goes on; merged segments share one', () => {
    const colors = [1, 2, 4].map((background) => ({ background, color: 15 }));
    const backgrounds = (continueColors) =>
      blocksOf({ powerline: { colors, continueColors } }, [
        [{ merge: true }, {}, {}],
        [{}, {}],
      ]).map((row) => row.map(({ background }) => background));
    expect([false, true].map(backgrounds)).toEqual([
      [
        [1, 1, 2],
        [1, 2],
      ],
      [
        [1, 1, 2],
        [4, 1],
      ],
    ]);
  });

  test('a warning on a block written in one ink colours the block', () => {
    const [[block]] = blocksOf({}, [[{ thresholds: [{ equals: 'x', role: 'danger' }] }]]);
    expect(block.background).toBe(themes.default.danger);
  });

  test('a bar that fills its row gets a block on which its colours show', () => {
    const bar = shows({
      fill: [
        { text: 'x', role: 'ok' },
        { text: 'x', role: 'accent' },
      ],
      minWidth: 2,
    });
    for (const [colors, powerline] of looks) {
      const [a, b] = colorsOfText(frameOf({ style: 'powerline', colors, powerline, lines: [bar] }).lines[0]);
      expect(a.color).not.toBe(b.color);
    }
  });

  test('a separator that points left has the colour of the block after it', () => {
    const powerline = { separators: ['\ue0b2'], colors: [{ background: 1 }, { background: 2 }] };
    const [row] = frameOf({ style: 'powerline', powerline, lines: [[shows('a'), shows('b')]] }).lines;
    expect(row).toContain('\x1b[41m\x1b[32m\ue0b2');
  });
});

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
      for (const [colors, powerline] of looks) {
        const [row] = frameOf({ theme, style, colors, powerline, lines: [line] }, { width: 600 }).lines;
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
