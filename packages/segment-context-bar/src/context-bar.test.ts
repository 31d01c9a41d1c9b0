import { readFileSync } from 'node:fs';
import { conformance, draw } from '@statusline-kit/core/testing';
import { expect, test } from 'vitest';
import { contextBar } from './index';

const transcript = readFileSync(new URL('fixtures/first-request.jsonl', import.meta.url), 'utf8');

for (const form of ['row', 'band']) conformance(test, contextBar({ form }), { transcript });

const lines = async (options, scenario) =>
  (await draw(contextBar(options), { transcript, ...scenario })).lines.join('\n');

test('the row gives up words before the bar, and the bar before the percentage', async () => {
  const rows = [];
  for (const width of [76, 40, 24, 19, 5]) rows.push(await lines({}, { width }));
  expect(`\n${rows.join('\n')}\n`).toMatchInlineSnapshot(`
    "
    ▓▒▒▚▞▀▄▙██████░░░░░░░░░░░░░░░░░░░╱╱╱╱╱╱ 48k of 200k · compacts at 167k · 24%
    ▓▒▚▞▀▄▙███░░░░░░░░╱╱╱╱ 48k of 200k · 24%
    ▓▒▚▞▀▄▙███░░░░░░░╱╱╱ 24%
    48k of 200k · 24%
    24%
    "
  `);
});

test('the inline form keeps its width beside other segments', async () => {
  expect(await lines({ form: 'inline' })).toMatchInlineSnapshot(
    `"▓▒▚▞▀▄▙███░░░░░░░╱╱╱ 48k of 200k · compacts at 167k · 24%"`,
  );
});

test('the band has a legend in which estimates are marked', async () => {
  expect(`\n${await lines({ form: 'band' }, { width: 76 })}\n`).toMatchInlineSnapshot(`
    "
    ╭ 48k of 200k · compacts at 167k ───────────────────────────────────── 24% ╮
    │ ▓▒▒▒▒▚▞▀▄▙███████████░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░╱╱╱╱╱╱╱╱╱╱╱╱ │
    │ ▓ System prompt ~2.5k 1%  ▒ System tools ~12k 6%  ▚ MCP tools ~240 <1%   │
    │ ▞ MCP instructions ~14 <1%  ▀ Custom agents ~20 <1%                      │
    │ ▄ Memory files ~960 <1%  ▙ Skills ~2.2k 1%  █ Messages ~31k 15%          │
    │ ░ Free space 119k 60%  ╱ Autocompact buffer 33k 17%                      │
    ╰──────────────────────────────────────────────────────────────────────────╯
    "
  `);
});

test('the band is the figures alone under 20 inner columns', async () => {
  expect(await lines({ form: 'band' }, { width: 24 })).toContain('█');
  expect(await lines({ form: 'band' }, { width: 23 })).toBe('48k of 200k · 24%');
});

test('a total that cannot be broken down is labelled as used', async () => {
  expect(await lines({ form: 'band' }, { transcript: undefined })).toContain('█ Used 48k 24%');
});

test('ASCII glyphs and Korean labels are followed', async () => {
  expect(await lines({ form: 'band' }, { config: { glyphs: 'ascii' } })).toMatch(/^[ -~\n]+$/);
  expect(await lines({ form: 'band' }, { config: { locale: 'ko' } })).toMatch(/167k에서 압축.*메시지/s);
});

test('the palette, glyphs and minimum width are options', async () => {
  const options = {
    form: 'inline',
    minWidth: 10,
    palette: { messages: '#010203' },
    glyphs: { free_space: '_' },
  };
  const { text, styledLines } = await draw(contextBar(options));
  expect(text).toMatch(/^██______╱╱ 48k/);
  expect(styledLines[0]).toContain('38;2;1;2;3');
});

const theme = {
  text: null,
  accent: '#888',
  muted: '#888',
  surface: '#000',
  series: ['#00f'],
  ok: '#0f0',
  warning: '#ff0',
  danger: '#f00',
};
const COLORS = { green: '0;255;0', yellow: '255;255;0', red: '255;0;0' };

test.each([
  [116_899, 'green', {}, {}],
  [116_900, 'yellow', {}, {}],
  [150_300, 'red', {}, {}],
  [139_999, 'green', { DISABLE_AUTO_COMPACT: '1' }, {}],
  [180_000, 'red', { DISABLE_AUTO_COMPACT: '1' }, {}],
  [90_000, 'yellow', {}, { warningAt: 50 }],
])('the badge at %i tokens is %s, given %j %j', async (used, color, env, options) => {
  const current_usage = { input_tokens: used, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };
  const input = { context_window: { current_usage, used_percentage: Math.round(used / 2000) } };
  const { styledLines } = await draw(contextBar(options), { input, env, config: { theme } });
  expect(styledLines[0]).toContain(`38;2;${COLORS[color]}`);
});
