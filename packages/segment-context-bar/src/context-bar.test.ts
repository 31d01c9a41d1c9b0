import { readFileSync } from 'node:fs';
import { model } from '@statusline-kit/segment-basic';
import { transcript as build, conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { contextBar } from './index';

const transcript =
  readFileSync(new URL('fixtures/first-request.jsonl', import.meta.url), 'utf8') +
  build()
    .prompt()
    .call('Read', {}, { usage: { input: 19_000, output: 3000 } })
    .result()
    .call('mcp__notes__find', {}, { usage: { input: 41_000, output: 100 } })
    .result()
    .text('Done.', { usage: { input: 48_000 } });

for (const form of ['row', 'band']) conformance(test, contextBar({ form }), { transcript });

const lines = async (options, scenario) =>
  (await draw(contextBar(options), { transcript, ...scenario })).lines.join('\n');

test('the row gives up words before the bar, and the bar before the percentage', async () => {
  const rows = [];
  for (const width of [76, 40, 24, 19, 5]) rows.push(await lines({ legend: false }, { width }));
  expect(`\n${rows.join('\n')}\n`).toMatchInlineSnapshot(`
    "
    ████▓▓▒▚▙░░░░░░░░░░░░░░░░░░░░░░░░╱╱╱╱╱╱ 48k of 200k · compacts at 167k · 24%
    ██▓▒▚░░░░░░░░░░░░░╱╱╱╱ 48k of 200k · 24%
    ██▓▒▚░░░░░░░░░░░░╱╱╱ 24%
    48k of 200k · 24%
    24%
    "
  `);
});

test('the row names the largest parts beneath it, as many as fit', async () => {
  const rows = [];
  for (const width of [126, 76, 40]) rows.push(await lines({}, { width }));
  expect(`\n${rows.join('\n')}\n`).toMatchInlineSnapshot(`
    "
    ████████▓▓▓▓▓▒▒▒▚▙▞▜▄░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░╱╱╱╱╱╱╱╱╱╱╱╱╱╱╱ 48k of 200k · compacts at 167k · 24%
    ■ Read ~19k   ■ Tool defs ~12k   ■ notes ~6.9k  ■ Replies ~3.1k  ■ System ~2.5k  ■ Skills ~2.2k  ■ Attached ~968
    ████▓▓▒▚▄░░░░░░░░░░░░░░░░░░░░░░░░╱╱╱╱╱╱ 48k of 200k · compacts at 167k · 24%
    ■ Read ~19k   ■ Tool defs ~12k   ■ notes ~6.9k  ■ Replies ~3.1k
    ██▓▄▄░░░░░░░░░░░░░╱╱╱╱ 48k of 200k · 24%
    ■ Read ~19k   ■ Tool defs ~12k
    "
  `);
});

test('the names can be turned off, and a row that is shared stays shared', async () => {
  expect(await lines({ legend: false })).not.toContain('\n');
  const drawn = await draw({ lines: [[model(), contextBar()]] }, { transcript });
  expect(drawn.lines).toEqual([expect.stringMatching(/^Opus.*█.*24%$/), expect.stringContaining('Read')]);
});

test.each(['xterm', 'xterm-256color'])('under %s each named part looks like no other', async (TERM) => {
  const { styledLines } = await draw(contextBar(), {
    env: { COLORTERM: undefined, TERM },
    transcript,
    width: 200,
  });
  const keys = styledLines[1].match(/[\d;]+m[■█▓▒▚▙▞▜▟]/g);
  expect(keys.length).toBeGreaterThan(6);
  expect(new Set(keys).size).toBe(keys.length);
});

test('without colour a legend shows the patterns', async () => {
  expect(await lines({}, { env: { NO_COLOR: '1' }, width: 40 })).toMatch(/\n█ Read ~19k +▓ Tool defs ~12k$/);
});

test('a part keeps its colour and its name, whatever else is in the context', async () => {
  const keys = new Set();
  for (const order of [
    ['Grep', 'WebFetch', 'Read'],
    ['Read', 'Agent', 'Grep'],
    ['Bash', 'Grep', 'Edit'],
  ]) {
    const session = build().prompt();
    for (const [index, tool] of order.entries())
      session.call(tool, {}, { usage: { input: 12_000 * index + 6000 } }).result();
    session.text('Done.', { usage: { input: 48_000 } });
    const { styledLines } = await draw(contextBar({ legend: 'beside' }), { transcript: session, width: 200 });
    keys.add(/([\d;]+)m[■▓▒▚](?:.\[[\d;]+m)* Grep /.exec(styledLines[0])[1]);
  }
  expect(keys.size).toBe(1);
});

test.each([{}, { legend: 'beside' }, { form: 'band' }])('%o says when compaction is due', async (options) => {
  const context_window = { used_percentage: 85, current_usage: { input_tokens: 122_500 } };
  for (const width of [56, 120])
    expect(await lines(options, { input: { context_window }, width })).toContain('compaction due');
});

test('before the first reply the bar is empty, and gives the size of the window', async () => {
  const context_window = { context_window_size: 1_000_000, current_usage: null, used_percentage: null };
  expect(await lines({}, { input: { context_window }, transcript: undefined, width: 40 })).toBe(
    `${'░'.repeat(29)} ~1M window`,
  );
});

test('the inline form keeps its width beside other segments', async () => {
  expect(await lines({ form: 'inline' })).toMatchInlineSnapshot(
    `"██▓▒▚░░░░░░░░░░░░╱╱╱ 48k of 200k · compacts at 167k · 24%"`,
  );
});

test('the band has a legend in which estimates are marked', async () => {
  expect(`\n${await lines({ form: 'band' }, { width: 76 })}\n`).toMatchInlineSnapshot(`
    "
    ╭ 48k of 200k · compacts at 167k ───────────────────────────────────── 24% ╮
    │ ███████▓▓▓▓▒▒▒▚▙▞░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░╱╱╱╱╱╱╱╱╱╱╱╱ │
    │ ■ Read ~19k 10% ■ Tool defs ~12k 6% ■ notes ~6.9k 3% ■ Replies ~3.1k 2%  │
    │ ■ System ~2.5k 1% ■ Skills ~2.2k 1% ■ Attached ~968 <1%                  │
    │ ■ Memory ~960 <1% ■ 5 more ~885 <1% ░ Free 119k 60% ╱ Buffer 33k 17%     │
    ╰──────────────────────────────────────────────────────────────────────────╯
    "
  `);
});

test('the band is the figures alone under 20 inner columns', async () => {
  expect(await lines({ form: 'band' }, { width: 24 })).toContain('█');
  expect(await lines({ form: 'band' }, { width: 23 })).toBe('48k of 200k · 24%');
});

test('a total that cannot be broken down is labelled as used', async () => {
  expect(await lines({ form: 'band' }, { transcript: undefined })).toContain('■ Used 48k 24%');
});

test('where the host records no prompt or tools, the messages are still broken down', async () => {
  const old = build()
    .prompt()
    .call('Read', {}, { usage: { input: 20_000, output: 50 } })
    .result();
  expect(await lines({}, { transcript: old })).toMatch(/■ Read ~28k +■ System\+ ~20k/);
});

test('ASCII glyphs and Korean labels are followed', async () => {
  expect(await lines({ form: 'band' }, { config: { glyphs: 'ascii' } })).toMatch(/^[ -~\n]+$/);
  expect(await lines({ form: 'band' }, { config: { locale: 'ko' } })).toMatch(/167k에서 압축.*Read 결과/s);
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
