import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { draw, transcript } from 'statusline-kit/testing';
import { beforeEach, describe, expect, test } from 'vitest';
import { context, contextBar } from '..';

const records = (name) =>
  readFileSync(new URL(`../fixtures/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'context-bar-'));
  return () => rmSync(home, { recursive: true, force: true });
});

function write(path, content) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), typeof content === 'string' ? content : JSON.stringify(content));
}

function usage(used, percent, { limit = 1_000_000, ...more } = {}) {
  const current_usage =
    used === null ? null : { input_tokens: used, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };
  const context_window = {
    context_window_size: limit,
    total_input_tokens: used ?? 0,
    current_usage,
    used_percentage: percent,
    remaining_percentage: percent === null ? null : 100 - percent,
  };
  return { session_id: 'one', prompt_id: 'first', context_window, ...more };
}

const show = (input, scenario = {}) => draw(contextBar(), { home, input, ...scenario });
const tokensOf = ({ data }) => Object.fromEntries(data.categories.map(({ id, tokens }) => [id, tokens]));
const sumOf = ({ data }) => data.categories.reduce((sum, { tokens }) => sum + tokens, 0);
const firstTurn = () =>
  records('first-request')
    .reduce((file, record) => file.record(record), transcript().prompt())
    .text()
    .end();

describe('the window', () => {
  test.each(records('windows'))('is right in the recorded set-up $name', async (row) => {
    write('.claude/settings.json', row.config.settings ?? {});
    write('.claude.json', row.config.globalConfig ?? {});
    const input = usage(row.used, row.percent, { limit: row.limit, model: { id: row.model } });
    const { data } = await show(input, { env: row.config.env });
    const { used, window, compactsAt, percent } = row;
    expect(data).toMatchObject({ used, window, compactsAt, percent, estimated: { window: false } });
  });

  test('is marked as an estimate until the usage settles it, and stays settled', async () => {
    expect((await show(usage(15_577, 4))).text).toContain('16k of ~400k · compacts at ~367k · 4%');
    expect((await show(usage(90_000, 23))).text).toContain('90k of 400k · compacts at 367k · 23%');
    expect((await show(usage(15_577, 4))).text).toContain('16k of 400k');
  });

  test('is kept after a compaction, after /clear and at the next start', async () => {
    await show(usage(90_000, 23));
    for (const input of [usage(0, 0), usage(null, null, { session_id: 'two', prompt_id: null })]) {
      expect((await show(input)).data).toMatchObject({ window: 400_000, used: null, percent: null });
    }
  });

  test('follows a change of model at once', async () => {
    await show(usage(90_000, 23));
    const { data } = await show(usage(90_000, 45, { limit: 200_000, model: { id: 'claude-sonnet-4-6' } }));
    expect(data).toMatchObject({ window: 200_000, compactsAt: 167_000 });
  });

  test("is not unlearned from a resumed session's first figures, which are of the model's limit", async () => {
    await show(usage(90_000, 23));
    const resumed = await show(usage(300_000, 30, { prompt_id: null }));
    expect(resumed.text).toContain('300k of ~1M · compacts at ~967k · 30%');
    expect((await show(usage(null, null, { session_id: 'two' }))).data.window).toBe(400_000);
  });

  test('follows the host where a flag has overruled the setting', async () => {
    write('.claude/settings.json', { autoCompactWindow: 300_000 });
    expect((await show(usage(250_000, 50))).data).toMatchObject({ window: 500_000, compactsAt: 467_000 });
  });

  test('is at least 100,000 tokens, however small the chosen one', async () => {
    const env = { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '50000' };
    for (const input of [usage(null, null), usage(15_000, 15), usage(100_000, 100)]) {
      expect((await show(input, { env })).data).toMatchObject({ window: 100_000, compactsAt: 67_000 });
    }
  });

  test('is kept when the usage overflows it', async () => {
    await show(usage(90_000, 23));
    expect((await show(usage(470_000, 100))).data).toMatchObject({ window: 400_000, percent: 100 });
  });

  test("is the model's limit on an old host, which still compacts at the chosen window", async () => {
    const env = { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '300000' };
    const { data } = await show(usage(90_000, 9, { version: '2.1.147' }), { env });
    expect(data).toMatchObject({ window: 1_000_000, compactsAt: 267_000, percent: 9 });
  });

  test("takes in a change to a profile's .claude.json with the next prompt", async () => {
    const env = { CLAUDE_CONFIG_DIR: join(home, 'work') };
    expect((await show(usage(90_000, 9), { env })).data.compactsAt).toBe(967_000);
    write('work/.claude.json', '{\r\n\t"autoCompactEnabled": false\r\n}');
    expect((await show(usage(90_000, 9, { prompt_id: 'second' }), { env })).data.compactsAt).toBeNull();
  });
});

test('nothing is written while only the usage and the prompt change', async () => {
  const notes = ['sessions/one/context-bar/last.json', 'data/context-bar/windows.json'];
  const paths = notes.map((path) => join(home, '.claude/statusline', path));
  await show(usage(90_000, 23), { transcript: firstTurn() });
  for (const path of paths) utimesSync(path, 1, 1);
  await show(usage(120_000, 30, { prompt_id: 'second' }), { transcript: firstTurn().prompt().text() });
  expect(paths.map((path) => statSync(path).mtimeMs)).toEqual([1000, 1000]);
});

describe('the total', () => {
  test("is unknown from an old host's running total", async () => {
    const input = usage(null, null, { limit: 200_000 });
    input.context_window.total_input_tokens = 500_000;
    const { data, text } = await show(input);
    expect(data).toMatchObject({ used: null, percent: null, categories: [] });
    expect(text).not.toContain('%');
  });

  test.each(['claude-opus-5-6', 'claude-opus-5-6[1m]'])("has the host's percentage on %s", async (id) => {
    expect((await show(usage(150_000, 15, { model: { id } }))).text).toMatch(/150k of 1M .* 15%$/);
  });

  test('is estimated when the host gives a percentage alone', async () => {
    expect((await show(usage(null, 60, { limit: 200_000 }))).text).toMatch(/~120k of .* 60%$/);
  });

  test.each([usage(0, 0), usage(null, null)])(
    'is a marked estimate right after a compaction',
    async (input) => {
      const file = firstTurn();
      await show(usage(150_000, 38), { transcript: file });
      const { text } = await show(input, { transcript: file.compact({ postTokens: 3000 }) });
      expect(text).toContain('~20k of 400k · compacts at 367k · ~5%');
    },
  );

  test('is unknown after a compaction when the fixed part is', async () => {
    const { data } = await show(usage(0, 0), { transcript: transcript().prompt().text().end().compact() });
    expect(data).toMatchObject({ used: null, percent: null });
  });

  test("is the transcript's last real usage while the host sends zeros in mid-turn", async () => {
    const file = transcript()
      .prompt()
      .call('Read', {}, { usage: { input: 2, cacheRead: 79_998 } })
      .result()
      .call('Bash');
    const { data } = await show(usage(0, 0, { limit: 200_000 }), { transcript: file });
    expect(data).toMatchObject({ used: 80_000, percent: 40, estimated: { used: false } });
    expect((await show(usage(0, 0), { transcript: file.compact() })).data.used).toBeNull();
  });

  test.each([100, 130])(
    'is shown past the window, which the host calls %i percent, with no word of compaction',
    async (percent) => {
      const input = usage(260_000, percent, { limit: 200_000 });
      const { data, text } = await draw(contextBar({ form: 'band' }), { input });
      expect(data).toMatchObject({ used: 260_000, window: 200_000, percent: 100, compactsAt: null });
      expect(text).toContain('260k of');
      expect(text).not.toMatch(/compact|1(?!00)\d\d%/);
    },
  );

  test('shows nothing when the host says nothing', async () => {
    expect((await show(null)).status).toBe('empty');
  });
});

describe('categories from the transcript', () => {
  test("are within 15% of the host's own summary of the recorded session", async () => {
    const drawn = await show(usage(29_312, 7), { transcript: firstTurn() });
    const summary = {
      system_prompt: 2436,
      system_tools: 12_643,
      mcp_tools: 256,
      memory_files: 1040,
      skills: 2203,
    };
    for (const [id, tokens] of Object.entries(summary)) {
      expect(Math.abs(tokensOf(drawn)[id] / tokens - 1), id).toBeLessThan(0.15);
    }
    expect(drawn.data.source).toBe('transcript');
    expect(sumOf(drawn)).toBe(29_312);
  });

  test('are scaled down when they exceed the total', async () => {
    const drawn = await show(usage(9999, 2), { transcript: firstTurn() });
    expect(sumOf(drawn)).toBe(9999);
    expect(tokensOf(drawn).messages).toBeUndefined();
  });

  test('come from the snapshot on a host that records no request shape', async () => {
    const schema = { name: 'Read', description: 'x'.repeat(1168) };
    const file = transcript().attachment('prompt_snapshot', {
      systemPrompt: ['x'.repeat(600)],
      tools: [{ schema }],
    });
    expect(tokensOf(await show(usage(1000, 0), { transcript: file }))).toEqual({
      system_prompt: 200,
      system_tools: 400,
      messages: 400,
    });
    const older = usage(1000, 0, { model: { id: 'claude-sonnet-4-5-20250929' } });
    expect(tokensOf(await show(older, { transcript: file }))).toMatchObject({ system_tools: 300 });
  });

  test('drop an MCP server that has gone', async () => {
    const file = firstTurn().attachment('mcp_instructions_delta', { removedNames: ['notes'] });
    expect(tokensOf(await show(usage(90_000, 23), { transcript: file })).mcp_instructions).toBeUndefined();
  });

  test('are used and free alone on a host that records neither', async () => {
    const file = transcript().prompt().attachment('skill_listing', { content: 'tidy-notes' }).text();
    const { data } = await show(usage(90_000, 23), { transcript: file });
    expect(data).toMatchObject({ source: 'total', categories: [{ tokens: 90_000 }] });
  });
});

describe("the mod's breakdown", () => {
  const FILE = '.claude/statusline/sessions/one/context-bar/host.json';
  const handover = (more = {}) => ({
    version: 1,
    at: transcript().now,
    model: 'claude-opus-5-6',
    used: 20_000,
    isMeasured: true,
    window: 420_000,
    compactsAt: 387_000,
    tokens: { system_prompt: 3000, mcp_tools: 9000, messages: 8000 },
    ...more,
  });

  test("gives the categories and the window, and messages follow stdin's total", async () => {
    write(FILE, handover());
    const drawn = await show(usage(30_000, 7), { transcript: firstTurn() });
    expect(drawn.data).toMatchObject({ source: 'host', window: 420_000, compactsAt: 387_000 });
    expect(tokensOf(drawn)).toEqual({ system_prompt: 3000, mcp_tools: 9000, messages: 18_000 });
  });

  test('reaches the context segment too, with no bar in the config', async () => {
    write(FILE, handover());
    const { data } = await draw(context(), { home, input: usage(30_000, 7), transcript: firstTurn() });
    expect(data).toMatchObject({ window: 420_000, left: 357_000 });
  });

  test('gives an estimate before the first response, but never an old measurement', async () => {
    write(FILE, handover({ isMeasured: false }));
    expect((await show(usage(null, null))).text).toContain('~20k of 420k');
    write(FILE, handover());
    expect((await show(usage(0, 0))).data.used).toBeNull();
  });

  test.each([
    ['half written', JSON.stringify(handover()).slice(0, 60), firstTurn()],
    ['of a later version', handover({ version: 2 }), firstTurn()],
    ['impossible', handover({ tokens: { skills: -1 } }), firstTurn()],
    ['of another model', handover({ model: 'claude-haiku-5-5' }), firstTurn()],
    ['a whole turn behind', handover(), firstTurn().wait(1000).prompt().text().end().prompt()],
  ])('is passed over when %s', async (_, content, file) => {
    write(FILE, content);
    expect((await show(usage(30_000, 7), { transcript: file })).data.source).toBe('transcript');
  });

  test('is passed over when it is older than a compaction', async () => {
    write(FILE, handover({ isMeasured: false }));
    expect((await show(usage(0, 0), { transcript: transcript().wait(1000).compact() })).data.used).toBeNull();
  });
});

describe('figures that are not the size of the context', () => {
  test("the sum of a reply's passes gives way to the last of them", async () => {
    const iterations = [150_000, 152_000].map((input_tokens) => ({ type: 'message', input_tokens }));
    const message = { id: 'one', content: 'Done.', usage: { input_tokens: 302_000, iterations } };
    const scenario = { transcript: transcript().prompt().record({ type: 'assistant', message }) };
    expect((await show(usage(302_000, 100, { limit: 200_000 }), scenario)).data).toMatchObject({
      used: 152_000,
      percent: 76,
    });
    expect((await show(usage(302_000, 30), scenario)).data).toMatchObject({
      used: 152_000,
      window: 1_000_000,
      percent: 15,
    });
  });

  test.each([
    [{ input_tokens: 109_866, cache_read_input_tokens: 76_253 }, 10, 168_000, 16_800],
    [24_824, 2.5, 1_000_000, 25_000],
  ])(
    "another program's running total is passed over: %j",
    async (current_usage, used_percentage, window, used) => {
      const context_window = {
        current_usage,
        used_percentage,
        context_window_size: window,
        total_input_tokens: 109_866,
      };
      expect((await show({ context_window })).data).toMatchObject({
        used,
        window,
        estimated: { used: true },
      });
    },
  );
});

test.each([
  ['500k', 500_000],
  ['0.5M', 500_000],
  ['250,000', 250_000],
  ['150_000', 150_000],
  ['300kb', 100_000],
  ['auto', 700_000],
])('CLAUDE_CODE_AUTO_COMPACT_WINDOW=%s gives the window that the host has', async (value, window) => {
  write('.claude/settings.json', { autoCompactWindow: 700_000 });
  const { data } = await show(usage(null, null), { env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: value } });
  expect(data.window).toBe(window);
});

test('a window that /autocompact has set is for its model alone', async () => {
  write('.claude/settings.json', {
    autoCompactWindow: 700_000,
    modelSettings: { 'claude-opus-5': { autoCompactWindow: 300_000 } },
  });
  const windowOf = async (id) => (await show(usage(null, null, { model: { id } }))).data.window;
  expect([await windowOf('claude-opus-5[1m]'), await windowOf('claude-opus-5-6')]).toEqual([
    300_000, 700_000,
  ]);
});

test("the plugin's categories are marked as the estimates that they are", async () => {
  const handover = {
    version: 1,
    at: 1,
    model: 'claude-opus-5-6',
    used: 48_000,
    isMeasured: true,
    window: 1_000_000,
    compactsAt: null,
  };
  write('.claude/statusline/sessions/one/context-bar/host.json', {
    ...handover,
    tokens: { system_tools: 13_000 },
  });
  const drawn = await show(usage(48_000, 5));
  expect(drawn.data).toMatchObject({ source: 'host', estimated: { categories: true } });
  expect(drawn.text).toContain('~13k');
});
