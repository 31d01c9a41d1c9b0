import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { context, contextBar } from './index';

conformance(test, context({ cells: 5 }));

const using = (used, used_percentage) => ({
  context_window: {
    total_input_tokens: used,
    current_usage: { input_tokens: used, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 },
    used_percentage,
    remaining_percentage: 100 - used_percentage,
  },
});

test.each([
  [{}, 'context 24%'],
  [{ show: 'tokens' }, 'context 48k of 200k'],
  [{ show: 'usable' }, 'context 29% of usable'],
  [{ show: 'left' }, 'context 119k left'],
  [{ cells: 8 }, 'context ▰▰▱▱▱▱▱▱ 24%'],
])('given %j it shows "%s"', async (options, text) => {
  expect((await draw(context(options))).text).toBe(text);
});

test('its data has the share of the usable part, and the tokens until compaction', async () => {
  expect((await draw(context())).data).toMatchObject({
    used: 48_000,
    window: 200_000,
    percent: 24,
    usablePercent: 29,
    left: 119_000,
    freePercent: 76,
    leftPercent: 71,
  });
});

test('a narrow row keeps the figure and what it counts', async () => {
  expect((await draw(context({ show: 'left', cells: 5 }), { width: 10 })).text).toBe('119k left');
});

test('thresholds test the figure that is shown', async () => {
  expect((await draw(context({ show: 'left', when: { below: 100_000 } }))).status).toBe('empty');
  expect((await draw(context({ show: 'tokens', when: { below: 100_000 } }))).status).toBe('ok');
});

test('past the compaction point nothing is left', async () => {
  const { data } = await draw(context(), { input: using(180_000, 90) });
  expect(data).toMatchObject({ usablePercent: 100, left: 0 });
});

test('with auto-compaction off it falls back on the window', async () => {
  const env = { DISABLE_AUTO_COMPACT: '1' };
  expect(await draw(context({ show: 'usable' }), { env })).toMatchObject({
    text: 'context 24%',
    data: { usablePercent: null, left: null },
  });
  expect((await draw(context({ show: 'left' }), { env })).text).toBe('context 48k of 200k');
});

test.each(['percent', 'tokens', 'usable', 'left'])('past the window, %s shows the tokens', async (show) => {
  const { text, data } = await draw(context({ show }), { input: using(260_000, 100) });
  expect(text).toMatch(/^context 260k of ~?200k$/);
  expect(data).toMatchObject({ percent: 100, usablePercent: null, left: null });
});

test('before anything is measured it gives the size of the window, and no zero', async () => {
  expect((await draw(context(), { input: using(0, 0) })).text).toBe('context ~200k window');
});

test.each([
  ['as reported', { input: using(90_000, 45) }, 90_000],
  [
    'while the host sends zeros',
    {
      input: using(0, 0),
      transcript: transcript()
        .prompt()
        .call('Read', {}, { usage: { input: 80_000 } }),
    },
    80_000,
  ],
  [
    'in a chosen window',
    { input: using(30_000, 30), env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '50000' } },
    30_000,
  ],
])('it agrees with the bar %s', async (_, scenario, used) => {
  const [figure, bar] = (await draw({ lines: [[context()], [contextBar()]] }, scenario)).segments;
  const { window, percent, compactsAt } = bar.data;
  expect(bar.data.used).toBe(used);
  expect(figure.data).toMatchObject({ used, window, percent, left: compactsAt - used });
});
