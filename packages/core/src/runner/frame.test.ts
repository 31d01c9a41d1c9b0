import { describe, expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { defineSegment, text } from '../index';
import { stateDir } from '../state/paths';
import { draw } from '../testing';
import { readErrors } from './errors';

const NOW = Date.UTC(2026, 0, 15);
const never = () => new Promise(() => {});
const showing = (load, name = 'probe') => defineSegment({ name, load, render: ({ data }) => String(data) });
const hurried = { config: { budgetMs: 20 }, settle: false };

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

  test('is told when the budget ends', async () => {
    let signal = null;
    const waiting = showing((context) => {
      signal = context.signal;
      return never();
    });
    await draw(waiting(), hurried);
    expect(signal.aborted).toBe(true);
  });

  test('that loops is cut off, and the others keep their whole budget', async () => {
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
    const segment = counting();
    const home = scratch();
    await draw(segment, { home, now: NOW });
    expect(await draw(segment, { home, now: NOW + 60_000, settle: false })).toMatchObject({
      status: 'stale',
      data: 1,
    });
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
