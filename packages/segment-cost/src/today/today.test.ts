import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { conformance, draw, transcript } from 'statusline-kit/testing';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { today } from './today';

const at = (day, hour, minute = 0) => new Date(2026, 0, day, hour, minute).getTime();

function machine(options = {}) {
  const home = scratch();
  const folder = join(home, '.claude', 'statusline', 'data', 'today');
  /** One refresh of a window. `answered` is whether its process has had a response. */
  function refresh(session_id, usd, now, { pid = 1, answered = usd > 0, minutes = 1, ...scenario } = {}) {
    const input = {
      session_id,
      cost: { total_cost_usd: usd, total_duration_ms: minutes * 60_000 },
      prompt_cache: answered ? { requests: 1 } : null,
    };
    return draw(today(options), {
      home,
      now,
      input,
      transcript: '',
      env: { CLAUDE_PID: String(pid) },
      ...scenario,
    });
  }
  return { home, folder, refresh, usd: async (...args) => (await refresh(...args)).data.usd };
}

afterEach(() => vi.unstubAllEnvs());

conformance(test, today({ budget: 20 }));

test.each([
  ['2.0.71', 0.16413795 + 0.00821255 + 0.00788635],
  ['2.1.147', 0.2419785 + 0.0161355 + 0.0141515],
  ['2.1.358', 0.106691 + 0.0038308],
])('counts a recorded /clear, resume and fork on Claude Code %s once', async (version, spent) => {
  const home = scratch();
  const frames = readFileSync(new URL(`fixtures/lifecycle-${version}.jsonl`, import.meta.url), 'utf8');
  let drawn = null;
  for (const frame of frames.trim().split('\n'))
    drawn = await draw(today(), { home, transcript: '', ...JSON.parse(frame) });
  expect(drawn.data.usd).toBeCloseTo(spent, 5);
});

test('input that is piped in by hand adds nothing, and a session counts once there is a sign of it', async () => {
  const { refresh } = machine();
  const unsaved = (id, more) => refresh(id, 50, at(15, 9), { transcript: undefined, ...more });
  expect((await unsaved('sample')).status).toBe('empty');
  expect((await unsaved('live', { pid: process.pid, hostStatus: 'idle' })).data.usd).toBe(50);
  expect((await unsaved('sample', { pid: process.pid })).data.usd).toBe(50);
  expect((await unsaved('killed', { pid: 2 ** 30, hostStatus: 'idle' })).data.usd).toBe(50);
});

test('a branch starts from $0 in the same process, and adds to what its parent spent', async () => {
  const { usd } = machine();
  await usd('parent', 0, at(15, 9));
  await usd('parent', 4, at(15, 10));
  await usd('branch', 0, at(15, 11));
  expect(await usd('branch', 4, at(15, 12))).toBe(8);
});

test('is a lower bound when a session from yesterday is first seen after it has worked today', async () => {
  const { refresh } = machine({ burnRate: false });
  const scenario = {
    minutes: 2000,
    transcript: transcript({ startAt: at(15, 8) })
      .prompt()
      .text(),
  };
  expect((await refresh('a', 30, at(15, 9), scenario)).text).toBe('today ≥$0.00');
  expect((await refresh('a', 32, at(15, 10), scenario)).text).toBe('today ≥$2.00');
  expect((await refresh('a', 33, at(16, 10), scenario)).text).toBe('today $1.00');
});

describe('the day', () => {
  test('adds up all windows', async () => {
    const { usd } = machine();
    await usd('a', 0, at(15, 9));
    await usd('b', 0, at(15, 9));
    await usd('a', 1.5, at(15, 10));
    expect(await usd('b', 1.5, at(15, 11))).toBe(3);
  });

  test('starts again at midnight, in a session that goes on', async () => {
    const { usd } = machine();
    await usd('a', 0, at(15, 23));
    expect(await usd('a', 4, at(15, 23, 59))).toBe(4);
    expect(await usd('a', 4, at(16, 0))).toBe(0);
    expect(await usd('a', 5, at(16, 0, 1))).toBe(1);
  });

  test.skipIf(process.platform === 'win32')('is that of the time zone it is read in', async () => {
    const { usd } = machine();
    const utc = (minute) => Date.UTC(2026, 0, 15, 18, minute);
    await usd('a', 0, utc(0));
    await usd('a', 2, utc(14));
    vi.stubEnv('TZ', 'Asia/Kathmandu');
    expect(await usd('a', 3, utc(15))).toBe(1);
    vi.stubEnv('TZ', 'America/New_York');
    expect(await usd('a', 3, utc(16))).toBe(3);
  });
});

describe('a total that is seen for the first time', () => {
  test('counts in full when the session is under way and began today', async () => {
    const { data } = await machine().refresh('a', 4, at(15, 12, 29), { minutes: 29 });
    expect(data).toMatchObject({ usd: 4, usdPerHour: 8 });
  });

  test('is left out when the session began on another day', async () => {
    expect(await machine().usd('a', 4, at(15, 1), { minutes: 90 })).toBe(0);
  });

  test('is left out when a resume or a fork carried it over', async () => {
    const { usd } = machine();
    expect(await usd('a', 40, at(15, 12), { answered: false })).toBe(0);
    expect(await usd('a', 41, at(15, 13))).toBe(1);
  });

  test('counts from the last figure of its session when the first frames were lost', async () => {
    const { usd } = machine();
    await usd('a', 4, at(14, 12));
    expect(await usd('a', 4.5, at(15, 12), { pid: 2 })).toBe(0.5);
  });

  test('starts afresh when a crash made the host resume from an older figure', async () => {
    const { usd } = machine();
    await usd('a', 5, at(15, 12));
    await usd('a', 3, at(15, 13), { pid: 2, answered: false });
    expect(await usd('a', 4, at(15, 14), { pid: 2 })).toBe(6);
  });
});

test('shows the burn rate while there is spending, and the budget', async () => {
  const { refresh } = machine({ budget: 20 });
  for (let step = 0; step <= 24; step++) await refresh('a', step / 2, at(15, 9, step * 5));
  expect((await refresh('a', 12, at(15, 11, 4))).text).toBe('today $12.00/$20.00 $6.00/h');
  expect((await refresh('a', 12, at(15, 11, 4), { width: 15 })).text).toBe('today $12.00');
  expect((await refresh('a', 12, at(15, 13), { config: { locale: 'ko' } })).text).toBe('오늘 $12.00/$20.00');
});

test('adds the week since Monday and the month, from what has left the recent days too', async () => {
  const { refresh } = machine({ week: true, month: true, burnRate: false });
  for (let day = -2; day <= 15; day++)
    for (let step = 0; step <= 5; step++) await refresh(`day ${day}`, step, at(day, 9, step * 10));
  const last = (scenario) => refresh('day 15', 5, at(15, 12), scenario);
  expect((await last()).text).toBe('today $5.00  week $20.00  month $75.00');
  expect((await last({ width: 30 })).text).toBe('today $5.00  week $20.00');
  expect((await refresh('day 15', 5, at(32, 12))).text).toBe('today $0.00  week $0.00  month $0.00');
});

test.skipIf(process.platform === 'win32')(
  'a week with a change of the clocks keeps its midnights',
  async () => {
    vi.stubEnv('TZ', 'America/New_York');
    const { refresh } = machine();
    const time = (text) => Date.parse(`2026-11-${text}`);
    await refresh('a', 0, time('01T00:10-04:00'));
    await refresh('a', 1, time('01T00:20-04:00'));
    expect((await refresh('a', 3, time('01T23:50-05:00'))).data).toMatchObject({ usd: 3, weekUsd: 3 });
    expect((await refresh('a', 7, time('02T00:10-05:00'))).data).toMatchObject({
      usd: 4,
      weekUsd: 4,
      monthUsd: 7,
    });
  },
);

test('an idle window writes nothing, even across midnight', async () => {
  const { refresh, folder } = machine();
  await refresh('a', 4, at(15, 12));
  const files = () => readdirSync(folder).map((name) => [name, statSync(join(folder, name)).mtimeMs]);
  const before = files();
  await refresh('a', 4, at(15, 13));
  await refresh('a', 4, at(16, 13));
  expect(files()).toEqual(before);
});

test('invents no figure when the host sends none', async () => {
  expect((await draw(today(), { input: null })).status).toBe('empty');
});

test('shows a lower bound for the rest of the day when the ledger is destroyed', async () => {
  const { refresh, folder } = machine({ burnRate: false });
  for (let step = 0; step < 200; step++) await refresh('a', step, at(15, 9, step));
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), '\0garbage');
  expect((await refresh('b', 2, at(15, 14))).text).toBe('today ≥$2.00');
  expect((await refresh('b', 3, at(16, 9))).text).toBe('today $1.00');
});

test("refuses a newer version's ledger, and leaves it alone", async () => {
  const { refresh, folder } = machine();
  await refresh('a', 1, at(15, 12));
  writeFileSync(join(folder, 'v3-ledger.json'), '{}');
  expect(String((await refresh('a', 2, at(15, 13))).error)).toContain('newer statusline-kit');
  expect(readFileSync(join(folder, 'v3-ledger.json'), 'utf8')).toBe('{}');
});
