import { draw, transcript } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { locales } from './languages';
import { presets } from './presets';

const NOW = transcript().now;
const WIDTHS = [56, 76, 96, 176];

const withLimits = (percent) => ({
  five_hour: { used_percentage: percent, resets_at: NOW / 1000 + 600 },
  seven_day: { used_percentage: 5, resets_at: NOW / 1000 + 50_000 },
});

function using(tokens) {
  const current_usage = { input_tokens: tokens, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };
  return { current_usage, used_percentage: Math.round(tokens / 2000) };
}

const working = (seconds = 60) =>
  transcript()
    .prompt()
    .call('Read', {}, { usage: { input: 6000 } })
    .result()
    .call('Bash', {}, { usage: { input: 12_000 } })
    .wait(seconds * 1000);

const UNMEASURED = { context_window: { current_usage: null, used_percentage: null } };
const COLD = { warm: false, recache_tokens_if_cold: 48_000, last_miss_cause: { causes: ['tools_changed'] } };

const MOMENTS = {
  first: { input: UNMEASURED },
  running: { transcript: working(), input: { rate_limits: withLimits(80) } },
  background: {
    transcript: working()
      .result()
      .call('Agent')
      .result({ backgroundId: 'a' })
      .text()
      .end({ backgroundAgents: 1 }),
  },
  done: { transcript: working().result().text().end() },
  cold: { transcript: working().result().text().end().wait(600_000), input: { prompt_cache: COLD } },
  full: { transcript: working(), input: { context_window: using(180_000) } },
  compacted: { transcript: working().result().text().end().compact(), input: UNMEASURED },
};

test.each([
  ['minimal', 1],
  ['standard', 2],
  ['full', 4],
])('%s always has %i rows', async (name, rows) => {
  for (const width of WIDTHS)
    for (const [moment, scenario] of Object.entries(MOMENTS)) {
      const { lines } = await draw(presets[name], { ...scenario, width });
      expect([moment, width, lines.length]).toEqual([moment, width, rows]);
    }
});

test('minimal has one percentage, and says of what', async () => {
  const { lines } = await draw(presets.minimal, MOMENTS.running);
  expect(lines[0].match(/\S+ \d+%/g)).toEqual(['context 24%']);
});

describe('standard', () => {
  test.each(WIDTHS)('moves nothing sideways as figures tick, in %i cells', async (width) => {
    const places = new Set();
    for (const [seconds, usd, tokens, percent] of [
      [20, 0.42, 16_000, 9],
      [300, 9.99, 99_000, 10],
      [3000, 10.01, 120_000, 45],
    ]) {
      const input = {
        cost: { total_cost_usd: usd },
        context_window: using(tokens),
        rate_limits: withLimits(percent),
      };
      const workspace = { current_dir: '/widgets', project_dir: '/widgets' };
      const scenario = { transcript: working(seconds), hostStatus: 'busy', now: NOW + seconds * 1000, width };
      const resets = {
        five_hour: { resets_at: scenario.now / 1000 + 600 },
        seven_day: { resets_at: scenario.now / 1000 + 50_000 },
      };
      for (const [id, reset] of Object.entries(resets)) Object.assign(input.rate_limits[id], reset);
      const [top, bar] = (await draw(presets.standard, { ...scenario, input: { ...input, workspace } }))
        .lines;
      const inTop = [/widgets/, /\$/, /5h/, /7d/, /[▰▱]+ [~<]\d/].map((mark) => top.search(mark));
      expect(inTop.at(-1)).toBeGreaterThan(0);
      places.add([...inTop, ...[/╱ /, /200k/, /■/].map((mark) => bar.search(mark))].join());
    }
    expect([...places]).toHaveLength(1);
  });

  test.each(locales)('has the time left and the bar in 60 columns, in %s', async (locale) => {
    const { lines, segments } = await draw(
      { ...presets.standard, locale },
      { ...MOMENTS.running, width: 56 },
    );
    expect(lines[0]).toContain(segments.find(({ name }) => name === 'eta').text);
    expect(lines[1]).toMatch(/^█.*24%/);
  });

  test('shows what costs money: fast mode, and a cold cache with its last miss', async () => {
    const input = { ...MOMENTS.cold.input, fast_mode: true };
    const { lines } = await draw(presets.standard, { ...MOMENTS.cold, input, width: 176 });
    expect(lines[0]).toMatch(/^Opus 5.6 fast .* cache cold 48k to rewrite \(last miss: tools changed\)$/);
    const warm = await draw(presets.standard, { input: { prompt_cache: { ...COLD, warm: true } } });
    expect(warm.lines[0]).not.toMatch(/cache|fast/);
  });
});
