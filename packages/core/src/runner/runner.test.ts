import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { claude, stateDir } from '@statusline-kit/hosts';
import { text } from '@statusline-kit/segment-basic';
import { draw, transcript } from 'statusline-kit/testing';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { stage } from '../../../testing/src/scenario';
import { defineReducer, defineSegment } from '..';
import { pause } from '../state/attempt';
import { readErrors } from './errors';
import { openRunner } from './runner';

const NOW = Date.UTC(2026, 0, 15);
const never = () => new Promise(() => {});
const showing = (load, name = 'probe') => defineSegment({ name, load, render: ({ data }) => String(data) });
const hurried = { config: { budgetMs: 20 }, settle: false };

/** One runner that draws many frames, as an engine does. `lines` is evaluated for each of them. */
function window(lines, budgetMs = 1000, isBuiltIn = false) {
  const home = scratch();
  const guard = { run: (_slot, _phase, task) => task(), unguarded: (task) => task() };
  const runner = openRunner({ state: stateDir({ HOME: home, USERPROFILE: home }), adapter: claude, guard });
  onTestFinished(() => runner.stop());
  return async (ms = 0, { build = 'one', settleMs = undefined, ...scenario } = {}) => {
    const request = stage({ budgetMs, lines: lines() }, { now: NOW + ms, ...scenario }, home);
    return (await runner.draw({ ...request, settleMs, build: { id: build, isBuiltIn: () => isBuiltIn } }))
      .segments;
  };
}

const settled = { settleMs: 10_000 };
const dataOf = (segments) => segments.map(({ data }) => data);

afterEach(() => vi.useRealTimers());

describe('a load', () => {
  test('that answers is ok, and one with nothing to show is empty', async () => {
    expect(await draw(showing(async () => 0)())).toMatchObject({ status: 'ok', text: '0', data: 0 });
    expect(await draw(showing(() => undefined)())).toMatchObject({ status: 'empty', text: '', data: null });
  });

  test('that throws is marked by name, and its error is kept', async () => {
    const home = scratch();
    const failing = showing(() => Promise.reject(new Error('no luck')));
    const { status, lines } = await draw({ lines: [[failing(), text({ text: 'fine' })]] }, { home });
    expect(status).toBe('error');
    expect(lines[0]).toMatch(/probe.*fine/);
    expect(readErrors(stateDir({ HOME: home, USERPROFILE: home }))).toMatchObject([
      { name: 'probe', message: 'no luck' },
    ]);
  });

  test('of a built-in, which a busy machine has held up, is still waited for', async () => {
    let runs = 0;
    const heldUp = showing(() => {
      pause(10);
      return ++runs;
    });
    const drawAt = window(() => [[heldUp()]], 1, true);
    for (const run of [1, 2, 3, 4]) expect(dataOf(await drawAt(run))).toEqual([run]);
  });

  test('runs beside the others', async () => {
    let answer = (_value) => {};
    const waiting = showing(() => new Promise((resolve) => (answer = resolve)), 'first');
    const answering = showing(() => answer('one') ?? 'two', 'second');
    const { segments } = await draw({ lines: [[waiting(), answering()]] });
    expect(segments.map((segment) => segment.text)).toEqual(['one', 'two']);
  });

  test('that is late shows its last data: ok, then stale, then nothing', async () => {
    const home = scratch();
    await draw(showing(() => 'old')(), { home, now: NOW });
    const at = (ms) => draw(showing(never)(), { ...hurried, home, now: NOW + ms });
    expect(await at(4000)).toMatchObject({ status: 'ok', text: 'old' });
    const stale = await at(60_000);
    expect(stale).toMatchObject({ status: 'stale', data: 'old' });
    expect(stale.lines).not.toEqual(['old']);
    expect(await at(3_600_000)).toMatchObject({ status: 'late', text: '', data: null });
  });

  test.each([
    ['session', { input: { session_id: 'other' } }, {}],
    ['working folder', { input: { workspace: { current_dir: '/elsewhere' } } }, {}],
    ['set of options', {}, { unit: 'F' }],
  ])('never shows the last data of another %s', async (_, scenario, options) => {
    const home = scratch();
    await draw(showing(() => 'old')(), { home });
    expect((await draw(showing(never)(options), { ...hurried, ...scenario, home })).status).toBe('late');
  });

  test('is told when it is given up', async () => {
    let signal = null;
    const waiting = showing((context) => {
      signal = context.signal;
      return never();
    });
    await draw(waiting(), hurried);
    expect(signal.aborted).toBe(true);
  });

  test('that loops is cut off, and the others are drawn', async () => {
    const looping = showing(() => {
      for (;;);
    }, 'looping');
    const patient = showing(() => new Promise((resolve) => setImmediate(resolve, 'here')));
    const { segments } = await draw(
      { lines: [[looping(), patient()]] },
      { config: { budgetMs: 500 }, settle: false },
    );
    expect(segments.map(({ status }) => status)).toEqual(['late', 'ok']);
  });

  test('whose data is huge or not JSON is an error', async () => {
    const circular = { self: null };
    circular.self = circular;
    expect(String((await draw(showing(() => 'x'.repeat(100_000_000))())).error)).toMatch(/over the limit/);
    expect((await draw(showing(() => circular)())).status).toBe('error');
  });
});

describe('the cache', () => {
  const counting = (options) => {
    let count = 0;
    return showing(({ cache }) => cache('count', { ttlMs: 5000, ...options }, () => ++count))();
  };

  test('computes once in its time, then gives the old value while the new one is left over', async () => {
    const segment = counting();
    const home = scratch();
    const at = async (ms, settle) => (await draw(segment, { home, now: NOW + ms, settle })).data;
    expect([await at(0, false), await at(3000, true), await at(7000, false), await at(7000, true)]).toEqual([
      1, 1, 1, 2,
    ]);
  });

  test('with a fallback never waits', async () => {
    expect((await draw(counting({ fallback: 'none' }), { settle: false })).data).toBe('none');
    expect((await draw(counting({ fallback: 'none' }))).data).toBe(1);
  });

  test('marks the segment stale when the new value is overdue', async () => {
    let compute = () => 1;
    const at = window(() => [[showing(({ cache }) => cache('key', { ttlMs: 5000 }, compute))()]], 400);
    await at();
    compute = never;
    expect(await at(6000)).toMatchObject([{ status: 'ok', data: 1 }]);
    expect(await at(12_000)).toMatchObject([{ status: 'stale', data: 1 }]);
  });

  test('does not flash old after a pause in refreshes', async () => {
    const segment = counting();
    const at = window(() => [[segment]]);
    await at();
    expect(await at(120_000)).toMatchObject([{ status: 'ok', data: 2 }]);
  });

  test('tries a compute that throws again after a pause that grows', async () => {
    const tried = [];
    const load = ({ cache, now }) =>
      cache('key', { ttlMs: 1000 }, () => Promise.reject(new Error(`down ${tried.push(now - NOW)}`)));
    const at = window(() => [[showing(load)()]]);
    for (let ms = 0; ms <= 24_000; ms += 3000) expect(await at(ms)).toMatchObject([{ status: 'error' }]);
    expect(tried).toEqual([0, 3000, 9000, 18_000]);
  });

  test('starts no more renewals for new keys while some hang', async () => {
    const compute = vi.fn(never);
    const later = vi.fn(() => 1);
    const caching = (task, name) =>
      showing(({ cache, now }) => cache(String(now), { ttlMs: 1000, fallback: 0 }, task), name)();
    const at = window(() => [[caching(compute, 'hangs'), caching(later, 'later')]]);
    vi.useFakeTimers({ toFake: ['performance'] });
    for (let frame = 0; frame < 5; frame++) {
      await at(frame * 4000);
      // Renewals start in order.
      await expect.poll(() => later.mock.calls.length).toBe(frame + 1);
      vi.advanceTimersByTime(4000);
    }
    expect(compute).toHaveBeenCalledTimes(2);
  });

  test('lends a copy, so that a segment cannot change what is kept', async () => {
    const load = async ({ cache }) => (await cache('key', { ttlMs: 5000 }, () => [1, 2])).pop();
    const at = window(() => [[showing(load)()]]);
    expect([dataOf(await at()), dataOf(await at())]).toEqual([[2], [2]]);
  });

  test('keeps the last value, as stale, when recomputing fails', async () => {
    const home = scratch();
    const computing = (compute) => showing(({ cache }) => cache('key', { ttlMs: 5000 }, compute))();
    await draw(
      computing(() => 'good'),
      { home, now: NOW },
    );
    const failed = await draw(
      computing(() => Promise.reject(new Error('down'))),
      { home, now: NOW + 7000 },
    );
    expect(failed).toMatchObject({ status: 'stale', data: 'good' });
  });
});

describe('exec', () => {
  const running = (script, options) =>
    showing(({ exec }) => exec(process.execPath, ['-e', script], options))();

  test('feeds stdin and gives the output and the exit code', async () => {
    const { data } = await draw(
      running('process.stdin.pipe(process.stdout); process.exitCode = 3', { stdin: 'é' }),
    );
    expect(data).toEqual({ stdout: 'é', stderr: '', code: 3, truncated: false });
  });

  test('rejects for a program that is not there', async () => {
    expect(String((await draw(showing(({ exec }) => exec('no-such-program'))())).error)).toMatch(/ENOENT/);
  });

  test('stops a program that prints without end', async () => {
    const flood = 'const b = Buffer.alloc(65536); (function more() { process.stdout.write(b, more); })()';
    const segment = showing(async ({ exec }) => (await exec(process.execPath, ['-e', flood])).truncated);
    expect((await draw(segment())).data).toBe(true);
  });
});

describe('a late load', () => {
  test('goes on, with no second run beside it, and a later frame has its data', async () => {
    const answers = [];
    const at = window(() => [[showing(() => new Promise((resolve) => answers.push(resolve)))()]], 10);
    expect([(await at())[0].status, (await at())[0].status, answers.length]).toEqual(['late', 'late', 1]);
    answers[0]('here');
    await sleep(1);
    expect(await at(1000)).toMatchObject([{ status: 'ok', data: 'here' }]);
  });

  test('that is always late runs again only when its data is half spent', async () => {
    let runs = 0;
    const at = window(() => [[showing(() => sleep(30, ++runs))({ ttlMs: 10_000 })]], 10);
    for (const ms of [0, 1000, 2000, 3000, 4000]) await at(ms, settled);
    expect(runs).toBe(2);
    expect(dataOf(await at(9000, settled))).toEqual([3]);
  });

  test('that is always late runs again at once when an option has changed', async () => {
    let city = 'Oslo';
    const slow = showing(({ options }) => sleep(30, options.city));
    const at = window(() => [[slow({ city, ttlMs: 600_000 })]], 10);
    for (const ms of [0, 1000]) await at(ms, settled);
    city = 'Rome';
    expect(dataOf(await at(2000, settled))).toEqual(['Rome']);
  });

  test('is given up at the hard limit, and then rests', async () => {
    const signals = [];
    const at = window(() => [[showing(({ signal }) => signals.push(signal) && never())()]], 10);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    const first = at();
    await vi.advanceTimersByTimeAsync(21_000);
    await first;
    vi.useRealTimers();
    expect(signals[0].aborted).toBe(true);
    expect(String((await at(50_000))[0].error)).toMatch(/given up after 20 s/);
    expect(signals).toHaveLength(1);
    await at(90_000);
    expect(signals).toHaveLength(2);
  });
});

describe('a configured segment has its own', () => {
  test('reducers, even where two have one name and close over options', async () => {
    const calls = defineSegment({
      name: 'calls',
      defaults: { tool: '' },
      async load({ transcript, options }) {
        const step = (count, event) =>
          count + Number(event.type === 'tool-call' && event.name === options.tool);
        const reducer = defineReducer({
          name: 'count',
          version: 1,
          scope: 'session',
          initial: () => 0,
          step,
        });
        return (await transcript.reduce(reducer)).state;
      },
      render: ({ data }) => data,
    });
    const at = window(() => [[calls({ tool: 'Read' }), calls({ tool: 'Edit' })]]);
    const session = transcript().prompt().call('Read').call('Read').call('Edit');
    expect(dataOf(await at(0, { transcript: session }))).toEqual([2, 1]);
    expect(dataOf(await at(0, { transcript: session.call('Edit').call('Edit') }))).toEqual([2, 3]);
  });

  test('cache, even where two share a name and a key', async () => {
    const make = (value) => showing(({ cache }) => cache('key', { ttlMs: 60_000 }, () => value));
    expect(dataOf(await window(() => [[make('a')(), make('b')()]])())).toEqual(['a', 'b']);
  });

  test('reducers, which are not made to read again when two segments change places', async () => {
    let steps = 0;
    const reducer = defineReducer({
      name: 'count',
      version: 1,
      scope: 'session',
      initial: () => 0,
      step: (count) => ++steps && count + 1,
    });
    const counter = showing(async ({ transcript }) => (await transcript.reduce(reducer)).state, 'counter');
    let row = [counter(), text({ text: 'a' })];
    const at = window(() => [row]);
    const scenario = { transcript: transcript().prompt().text() };
    await at(0, scenario);
    row = row.toReversed();
    // The file stays as it is.
    expect(dataOf(await at(1000, { build: 'two' }))).toEqual([null, 2]);
    expect(steps).toBe(2);
  });

  test('code: after an edit, a value with an hour to live is computed again', async () => {
    let value = 'before';
    const at = window(() => [[showing(({ cache }) => cache('key', { ttlMs: 3_600_000 }, () => value))()]]);
    await at();
    value = 'after';
    expect([dataOf(await at()), dataOf(await at(0, { build: 'two' }))]).toEqual([['before'], ['after']]);
  });
});

describe('when', () => {
  const failing = () => vi.fn(() => Promise.reject(new Error('costly')));

  test('that is false without the data keeps the load from running', async () => {
    const load = failing();
    const drawn = await draw(showing(load)({ when: ({ input, width }) => input.fast_mode && width > 10 }));
    expect([drawn.status, load.mock.calls.length]).toEqual(['empty', 0]);
  });

  test.each([[({ data }) => data.count > 0], [{ field: 'count', atLeast: 1 }]])(
    'that needs the data leaves no mark when the load throws',
    async (when) => {
      expect((await draw(showing(failing())({ when }))).status).toBe('empty');
      expect((await draw(showing(() => ({ count: 2 }))({ when }))).status).toBe('ok');
    },
  );

  test('that is true leaves the mark', async () => {
    expect((await draw(showing(failing())({ when: () => true }))).status).toBe('error');
  });
});

describe("another segment's data", () => {
  const source = (load) => showing(vi.fn(load), 'source');
  const reading = (factory) => showing(async ({ dataOf }) => `read ${await dataOf(factory)}`, 'reader')();

  test('comes from the one that the config lists, which loads once', async () => {
    const other = source(({ options }) => options.word);
    const { segments } = await draw({ lines: [[reading(other), other({ word: 'listed' })]] });
    expect(dataOf(segments)).toEqual(['read listed', 'listed']);
    expect(other.definition.load).toHaveBeenCalledOnce();
  });

  test('is loaded unseen where the config lists none, caches and all', async () => {
    const other = source(({ cache }) => cache('key', { ttlMs: 5000, fallback: null }, () => 'unseen'));
    expect(dataOf((await draw(reading(other))).segments)).toEqual(['read unseen']);
  });

  test('is null when that segment fails', async () => {
    expect((await draw(reading(source(() => Promise.reject(new Error('no')))))).data).toBe('read null');
  });
});

describe('a pure load runs again only for a change in what it read:', () => {
  function counting(read, pure = true) {
    let runs = 0;
    const load = async (context) => ({ read: await read(context), runs: ++runs });
    const probe = defineSegment({ name: 'probe', pure, load, render: () => '' });
    const at = window(() => [[probe()]]);
    return async (...call) => (await at(...call))[0].data.runs;
  }
  // A file that was written a moment ago proves nothing by its time.
  const later = () => vi.setSystemTime(Date.now() + 60_000);

  test('a field of the input, but not its neighbour', async () => {
    const runs = counting(({ input }) => input.cost.total_cost_usd);
    const cost = (usd, ms) => ({ input: { cost: { total_cost_usd: usd, total_duration_ms: ms } } });
    expect([await runs(0, cost(1, 1)), await runs(1, cost(1, 2)), await runs(2, cost(2, 3))]).toEqual([
      1, 1, 2,
    ]);
  });

  test('a file, even one that was missing', async () => {
    const file = join(scratch(), 'note');
    const runs = counting(({ files }) => files.read(file));
    expect([await runs(0), await runs(1)]).toEqual([1, 1]);
    writeFileSync(file, 'a');
    later();
    expect([await runs(2), await runs(3)]).toEqual([2, 2]);
  });

  test('the transcript, the environment and its time', async () => {
    const runs = counting(({ transcript }) => transcript.reply());
    await runs(0);
    later();
    expect([await runs(1, { transcript: transcript().prompt().text() }), await runs(2)]).toEqual([2, 2]);
    expect([await runs(3, { env: { A: '1' } }), await runs(5003, { env: { A: '1' } })]).toEqual([3, 4]);
  });

  test("another segment's data, and a cached value that has expired", async () => {
    const other = defineSegment({
      name: 'other',
      pure: true,
      load: ({ input }) => input.version,
      render: () => '',
    });
    const runs = counting(({ dataOf }) => dataOf(other));
    expect([await runs(0), await runs(1), await runs(2, { input: { version: '3' } })]).toEqual([1, 1, 2]);
    const cached = counting(({ cache }) => cache('key', { ttlMs: 2000 }, () => 1));
    expect([await cached(0), await cached(1000), await cached(3000)]).toEqual([1, 1, 2]);
  });

  test('the clock, which always changes; and a load that is not pure always runs', async () => {
    for (const runs of [counting(({ now }) => now), counting(() => 1, false)])
      expect([await runs(0), await runs(1)]).toEqual([1, 2]);
  });
});

test("a config's phrases are laid over a segment's own, and the test kit can stand in for dataOf", async () => {
  const other = showing(() => 'real', 'other');
  const greeter = defineSegment({
    name: 'greeter',
    words: { hello: (name) => `hello ${name}`, end: '!' },
    load: ({ dataOf }) => dataOf(other),
    render: ({ data, words }) => words.hello(data) + words.end,
  });
  expect((await draw(greeter())).text).toBe('hello real!');
  const scenario = { config: { words: { greeter: { hello: '{0}, hallo' } } }, dataOf: { other: 'Ada' } };
  expect((await draw(greeter(), scenario)).text).toBe('Ada, hallo!');
});

test('a pure load runs again as soon as its ttlMs is lowered', async () => {
  let [runs, ttlMs] = [0, 3_600_000];
  const probe = defineSegment({ name: 'probe', pure: true, load: () => ++runs, render: () => '' });
  const at = window(() => [[probe({ ttlMs })]]);
  await at(0);
  ttlMs = 1000;
  expect(dataOf(await at(2000))).toEqual([2]);
});

test('a slow load keeps the stale mark of a cache that has failed', async () => {
  const compute = vi.fn().mockReturnValueOnce('old').mockRejectedValue(new Error('offline'));
  const slow = showing(({ cache }) => sleep(30).then(() => cache('key', { ttlMs: 1 }, compute)));
  const at = window(() => [[slow({ ttlMs: 10_000 })]], 10);
  let ms = 0;
  const next = async () => {
    ms += 6000;
    return (await at(ms))[0];
  };
  await expect.poll(next, { timeout: 20_000, interval: 100 }).toMatchObject({ status: 'stale', data: 'old' });
});
