import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isPosix, PATIENT, sandbox } from './sandbox';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const NOW = Date.now();
/** A zone in which it is about noon, so that no test runs across midnight. */
const OFFSET = 12 - new Date(NOW).getUTCHours();
const TZ = `Etc/GMT${OFFSET > 0 ? '-' : '+'}${Math.abs(OFFSET)}`;

const ago = (days: number, minutes = 0): number => NOW - days * DAY_MS - HOUR_MS + minutes * 60_000;
const dayOf = (days: number): string => new Date(ago(days) + OFFSET * HOUR_MS).toISOString().slice(0, 10);
const line = (record: object): string => `${JSON.stringify(record)}\n`;

function turn(at: number, cwd = '/work/app', text = 'A private prompt'): string {
  const common = { cwd, timestamp: new Date(at).toISOString() };
  return (
    line({ type: 'user', uuid: `u${at}`, ...common, message: { content: text } }) +
    line({ type: 'assistant', uuid: `a${at}`, ...common, message: { id: `m${at}`, model: 'opus' } })
  );
}

/** Each dollar takes 10 s in requests and 5 s in tools. */
function total(startTime: number, usd: number, models: Record<string, number> = { opus: usd }): string {
  return line({
    type: 'cost-state',
    totalCostUSD: usd,
    totalAPIDuration: usd * 10_000,
    totalToolDuration: usd * 5000,
    startTime,
    modelUsage: Object.fromEntries(Object.entries(models).map(([id, costUSD]) => [id, { costUSD }])),
  });
}

const session = (at: number, usd: number, cwd?: string): string => turn(at, cwd) + total(at, usd);

function profile(lines: unknown[] = [['model']]) {
  const box = sandbox();
  box.write('home/statusline.config.json', { budgetMs: 10_000, lines });
  const pathOf = (id: string): string => join(box.home, '.claude', 'projects', 'app', `${id}.jsonl`);
  const run = (...args: string[]) => box.run(['usage', ...args], { env: { TZ } });
  const usage = async (...args: string[]) => JSON.parse((await run('--json', ...args)).stdout);
  return {
    box,
    run,
    usage,
    pathOf,
    save: (id: string, text: string) => box.write(pathOf(id), text),
    costs: async (...args: string[]) =>
      Object.fromEntries((await usage(...args)).map(({ key, usd, partial }) => [key, partial ? [usd] : usd])),
    async refresh(id: string, usd: number, more = {}) {
      const cost = { total_cost_usd: usd, total_api_duration_ms: usd * 10_000 };
      const input = { session_id: id, transcript_path: pathOf(id), cost, ...more };
      return (await box.frame({ input, env: { TZ } })).segments[0];
    },
  };
}

describe('a session that is known only from its transcript', () => {
  test('counts by day, project and model', async () => {
    const { save, usage, costs } = profile();
    save('a', session(ago(2), 2));
    save('b', turn(ago(0), '/work/site') + total(ago(0), 4, { opus: 3, haiku: 1 }));
    save('c', session(ago(7), 8));
    expect(await usage()).toEqual([
      { key: dayOf(2), usd: 2, workS: 30, partial: false },
      { key: dayOf(0), usd: 4, workS: 60, partial: false },
    ]);
    expect(await costs('--by', 'project')).toEqual({ '/work/site': 4, '/work/app': 2 });
    expect(await costs('--by', 'model', '--days', '8')).toEqual({ opus: 13, haiku: 1 });
  });

  test('counts once on its last day when it was resumed, and is partial', async () => {
    const { save, costs } = profile();
    const file = save('a', session(ago(3), 2));
    expect(await costs()).toEqual({ [dayOf(3)]: 2 });
    appendFileSync(file, turn(ago(1), '/work/app', 'x'.repeat(600_000)));
    expect(await costs()).toEqual({ [dayOf(3)]: 2, [dayOf(1)]: [0] });
    appendFileSync(file, total(ago(3), 5) + total(ago(3), 5));
    expect(await costs()).toEqual({ [dayOf(1)]: [5] });
  });

  test('is partial when it was killed, and counted from zero when it was resumed', async () => {
    const { save, costs } = profile();
    save('a', turn(ago(2)) + session(ago(1), 3));
    expect(await costs()).toEqual({ [dayOf(2)]: [0], [dayOf(1)]: 3 });
  });

  test('outlasts its transcript, with none of its text, for its owner alone', async () => {
    const { save, costs, box } = profile();
    const file = save('a', session(ago(300), 2));
    await costs();
    rmSync(file);
    expect(await costs('--days', '366')).toEqual({ [dayOf(300)]: 2 });
    const folder = join(box.state, 'data', 'today');
    for (const name of readdirSync(folder)) {
      expect(readFileSync(join(folder, name), 'utf8')).not.toContain('private');
      if (isPosix) expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
    }
  });

  test('is marked as missing, for good, when its transcript is gone and what was kept of it is damaged', async () => {
    const { box, save, costs } = profile();
    const old = save('a', session(ago(4), 2));
    utimesSync(save('b', session(ago(2), 3)), new Date(ago(2)), new Date(ago(2)));
    await costs();
    rmSync(old);
    box.write('home/.claude/statusline/data/today/v2-sessions-10.json', '[{"id":"a"');
    const expected = { [dayOf(4)]: [0], [dayOf(3)]: [0], [dayOf(2)]: 3 };
    expect(await costs('--days', '5')).toEqual(expected);
    expect(await costs('--days', '5')).toEqual(expected);
  });

  test('is read through a byte-order mark, CRLF, damage and a huge line', async () => {
    const { save, costs } = profile();
    save('empty', '');
    save('binary', '\0\xff"cost-state"\n{"type":"cost-state","totalCostUSD":-1}');
    save('windows', `\uFEFF${session(ago(1), 1, 'C:\\app').replaceAll('\n', '\r\n')}`);
    save('cut', `${session(ago(2), 2)}{"type":"cost-state","totalCostUSD":9`);
    save('huge', session(ago(3), 4) + line({ type: 'attachment', text: 'x'.repeat(34_000_000) }));
    expect(await costs('--by', 'project')).toEqual({ 'C:\\app': 1, '/work/app': 6 });
    // What was kept of them is sound, so the next run marks nothing as lost.
    expect(await costs('--by', 'project')).toEqual({ 'C:\\app': 1, '/work/app': 6 });
  });
});

describe('a fork', () => {
  const start = ago(3);
  const fork = (at: number, usd: number): string => turn(start) + turn(at) + total(start, usd);

  test('adds only its own part, though its parent went on', async () => {
    const { save, usage } = profile();
    save('parent', session(start, 2) + turn(ago(3, 5)) + total(start, 3));
    save('fork', fork(ago(1), 7));
    save('unused', turn(start) + total(start, 2));
    expect(await usage()).toEqual([
      { key: dayOf(3), usd: 3, workS: 45, partial: false },
      { key: dayOf(1), usd: 5, workS: 75, partial: false },
    ]);
  });

  test('still does when its parent has been deleted', async () => {
    const { save, costs } = profile();
    const parent = save('parent', session(start, 2));
    const early = save('early', fork(ago(2), 3));
    await costs();
    rmSync(parent);
    appendFileSync(early, turn(ago(2, 5)) + total(start, 4));
    save('late', fork(ago(1), 7));
    expect(await costs()).toEqual({ [dayOf(3)]: 2, [dayOf(2)]: 2, [dayOf(1)]: 5 });
  });

  test('is marked when it shares an unknown part with another', async () => {
    const { save, costs } = profile();
    save('first', fork(ago(2), 3));
    save('second', fork(ago(1), 7));
    expect(await costs()).toEqual({ [dayOf(2)]: [3], [dayOf(1)]: [0] });
  });

  test('is not a session that only began at the same instant', async () => {
    const { save, costs } = profile();
    save('a', session(start, 2));
    save('b', turn(start + 1) + total(start, 3));
    expect(await costs()).toEqual({ [dayOf(3)]: 5 });
  });
});

describe('a window', () => {
  test('counts though it draws no cost, and once when its transcript has the total too', async () => {
    const { save, refresh, usage, costs } = profile();
    const file = save('a', turn(NOW));
    await refresh('a', 0);
    await refresh('a', 2);
    await expect.poll(usage, PATIENT).toEqual([{ key: dayOf(0), usd: 2, workS: 20, partial: false }]);
    expect(await costs('--by', 'model')).toEqual({ 'claude-opus-5-6': 2 });
    appendFileSync(file, total(NOW, 3, { opus: 2.25, haiku: 0.75 }));
    expect(await usage()).toEqual([{ key: dayOf(0), usd: 3, workS: 45, partial: false }]);
    expect(await costs('--by', 'model')).toEqual({ opus: 2.25, haiku: 0.75 });
  });

  test('leaves on its own day what a session spent before the install', async () => {
    const { save, refresh, costs } = profile([['today']]);
    const file = save('a', session(ago(3), 5));
    await refresh('a', 5);
    await refresh('a', 8);
    appendFileSync(file, turn(NOW) + total(ago(3), 8));
    expect(await costs()).toEqual({ [dayOf(3)]: 5, [dayOf(0)]: 3 });
    expect((await refresh('a', 8))?.data).toMatchObject({ usd: 3 });
  });

  test('that draws today has the transcripts read, and agrees with usage', async () => {
    const { save, refresh, costs } = profile([['today']]);
    save('scripted', session(ago(0), 4));
    save('long', turn(ago(40)) + turn(ago(0, 1)) + total(ago(40), 1));
    await expect.poll(async () => (await refresh('a', 0))?.text, PATIENT).toBe('today ~$5.00');
    expect(await costs()).toEqual({ [dayOf(0)]: [5] });
    const { data } = (await refresh('a', 0)) ?? {};
    expect(data).toMatchObject({ weekUsd: 5, monthUsd: 5, partial: true });
  });

  test('forecasts the weekly limit by the hours that usage has found', async () => {
    const { save, refresh, usage } = profile([['limits']]);
    const rate_limits = {
      seven_day: { used_percentage: 90, resets_at: Math.round((NOW + 2 * DAY_MS) / 1000) },
    };
    expect((await refresh('a', 0, { rate_limits }))?.text).toContain('out in');
    for (const day of [2, 3, 4, 9, 10, 11, 16, 17, 18])
      for (const hour of [0, 1, 2]) save(`${day}-${hour}`, session(ago(day, hour * 60), 1));
    await usage();
    expect((await refresh('a', 0, { rate_limits }))?.text).not.toContain('out in');
  });
});

test('draws a bar for each day, and says what its marks mean', async () => {
  const { save, run } = profile();
  expect((await run()).stdout).toBe('No spending is known in the last 7 days.\n');
  save('a', session(ago(2), 8));
  save('b', session(ago(0), 1));
  save('c', turn(ago(0)));
  expect((await run()).stdout.replace(/^\w+ [\d-]{10}/gm, 'Ddd yyyy-mm-dd').split('\n')).toEqual([
    'Day               Cost    Work',
    `Ddd yyyy-mm-dd   $8.00      2m  ${'█'.repeat(24)}`,
    'Ddd yyyy-mm-dd   $0.00       -',
    'Ddd yyyy-mm-dd  ≥$1.00     15s  ███',
    'Last 7 days     ≥$9.00  2m 15s',
    '',
    "≥ Some sessions' cost is not known.",
    '',
  ]);
});

test("a folder's name stays text, and fits the terminal", async () => {
  const { save, run, costs } = profile();
  const folder = `${'/deep'.repeat(40)}/\x1b[2J\x9b31m\u202e한글\nend`;
  save('a', session(ago(0), 1, folder));
  const { stdout } = await run('--by', 'project');
  expect(stdout).toMatch(/^…\/deep.*\/한글 end +\$1\.00/m);
  expect(Math.max(...stdout.split('\n').map((row) => row.length))).toBeLessThanOrEqual(120);
  expect((await run('--by', 'project', '--json')).stdout).toMatch(/^[ -~한글]+\n$/);
  expect(await costs('--by', 'project')).toEqual({ [folder]: 1 });
});

test.each([
  [['--by', 'week'], '--by takes day, project or model'],
  [['--days', '0'], 'from 1 to 366'],
  [['--days', '-3'], 'from 1 to 366'],
  [['--days', '1.5'], 'from 1 to 366'],
  [['--days'], 'argument missing'],
])('%j is refused', async (args, message) => {
  expect(await profile().run(...args)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
