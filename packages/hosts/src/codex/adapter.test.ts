import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Fields, Input } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { codex } from '.';
import { adapter } from './adapter';
import { inputOf, Log, logPathOf, THREAD } from './fixtures/session';

const files = openFiles();

function parse(thread: Fields = {}, limits: Fields[] = []): Input {
  return adapter.parseInput(JSON.stringify(inputOf({ cwd: '/project' }, thread, limits))).input;
}

function codexFolder() {
  const home = scratch();
  const env = { CODEX_HOME: home };
  function write(path: string, content: unknown): string {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), String(content));
    return join(home, path);
  }
  const host = (input = parse()) =>
    adapter.open({ input, env, files, derive: (_, work) => work(files) }).host;
  return { env, write, host };
}

describe('a snapshot', () => {
  it('gives a percentage that agrees with the tokens and the window', () => {
    expect(parse().context_window).toMatchObject({ total_input_tokens: 19_000, used_percentage: 10 });
  });

  it('gives no figure that Codex has not sent', () => {
    const { context_window, cost, prompt_cache, rate_limits } = parse({ usage: { context: {} } });
    const figures = [context_window, cost, prompt_cache, rate_limits].flatMap(Object.values);
    expect(new Set(figures)).toEqual(new Set([null]));
  });

  it("names limits by their length, and leaves out a model's own until it is used", () => {
    const window = (used_percent: number, window_minutes: number | null): Fields => ({
      used_percent,
      window_minutes,
    });
    const { rate_limits } = parse({}, [
      { limit_id: 'codex', primary_limit: window(0, 299), secondary_limit: window(104, 10_080) },
      {
        limit_id: 'x',
        limit_name: 'Spark',
        primary_limit: window(0, 300),
        secondary_limit: window(5, 43_200),
      },
    ]);
    expect(Object.entries(rate_limits).map(([id, limit]) => [id, limit.used_percentage])).toEqual([
      ['five_hour', 0],
      ['seven_day', 104],
      ['30_day_Spark', 5],
    ]);
  });

  it('is busy while it waits for a command, and says nothing in a state that we do not know', () => {
    const { host } = codexFolder();
    const states = ['ready', 'waiting', 'new'].map(
      (state) => host(parse({ agent: { state } })).status()?.state,
    );
    expect(states).toEqual(['idle', 'busy', undefined]);
  });

  it("takes a window's size that it lacks from Codex's list of models, or from the last snapshot", () => {
    const { env, write } = codexFolder();
    write('models_cache.json', JSON.stringify({ models: [{ slug: 'listed', context_window: 100_000 }] }));
    const complete = adapter.completeInputs(() => null);
    const sizeOf = (id: string, context: Fields = {}): unknown =>
      complete(parse({ model: { id }, usage: { context } }), env).context_window.context_window_size;
    const sizes = [
      sizeOf('listed'),
      sizeOf('own'),
      sizeOf('own', { context_window_size: 5000 }),
      sizeOf('own'),
    ];
    expect(sizes).toEqual([95_000, null, 5000, 5000]);
  });
});

describe("Codex's folder", () => {
  it("has a thread's log after its first prompt, and a newer one after a rewind", () => {
    const { env, write } = codexFolder();
    const complete = adapter.completeInputs(() => null);
    const find = () => complete(parse(), env).transcript_path;
    expect(find()).toBeNull();
    const first = write(logPathOf(THREAD, '2026/12/31'), '');
    write(logPathOf('another', '2027/02/01'), '');
    expect(find()).toBe(first);
    const second = write(logPathOf(`${THREAD}_2`, '2027/02/01'), '');
    expect(find()).toBe(second);
  });

  it("has subagents' logs, which name the thread that they work for", () => {
    const { write } = codexFolder();
    const log = write(logPathOf(), new Log());
    const child = write(logPathOf('child', '2027/01/02'), new Log(0, { id: 'child' }));
    write(logPathOf('stranger'), new Log(0, { session_id: 'stranger' }));
    expect(adapter.subagentFilesOf?.(log, files)).toEqual([child]);
  });

  it('keeps a Codex that is ready busy for as long as a subagent works', () => {
    const { write, host } = codexFolder();
    const ready = { ...parse({ agent: { state: 'ready' } }), transcript_path: write(logPathOf(), new Log()) };
    const child = new Log(0, { id: 'child' }).turn(1).prompt('More');
    write(logPathOf('child'), child);
    expect(host(ready).status()?.state).toBe('busy');
    write(logPathOf('child'), child.note('task_complete', { error: {} }));
    expect(host(ready).status()?.state).toBe('idle');
  });

  it("has a thread's latest name", () => {
    const { write } = codexFolder();
    const names = ['Old', 'New'].map((thread_name) => JSON.stringify({ id: THREAD, thread_name }));
    write('session_index.jsonl', `${names.join('\n')}\n`);
    expect(codex.promptNames?.read({ id: THREAD, transcript: write(logPathOf(), '') }, files)).toBe('New');
  });

  it('may bring the compaction point forward', () => {
    const { write, host } = codexFolder();
    write('config.toml', '[profiles.small]\nmodel_auto_compact_token_limit = 1000\n');
    expect(host().compaction().pointOf(190_000)).toBe(180_000);
    write('config.toml', 'model_auto_compact_token_limit = 120_000 # early\n');
    expect(host().compaction().pointOf(190_000)).toBe(120_000);
  });

  it('tells who is signed in, unless another provider is used', () => {
    const { write, host } = codexFolder();
    const claims = Buffer.from('{"email":"ada@example.com"}').toString('base64url');
    write('auth.json', JSON.stringify({ tokens: { account_id: 'a', id_token: `x.${claims}.y` } }));
    expect(host().account().email).toBe('ada@example.com');
    expect(host(parse({ model: { provider: 'local' } })).account().email).toBeNull();
  });
});
