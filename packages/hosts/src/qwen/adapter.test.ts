import { appendFileSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Fields } from '@statusline-kit/core';
import { type Env, type HostWindow, openFiles } from '@statusline-kit/core/internal';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { adapter } from './adapter';
import { linesOf, prompt, reply, SESSION_ID, stdinOf, system } from './fixtures/session';
import { promptHistoryFile } from './places';

const CWD = '/my.code/widgets';
const NOW = Date.UTC(2026, 5, 1);

const inputOf = (stdin: Fields) => adapter.parseInput(JSON.stringify(stdin)).input;

function world(moreEnv: Env = {}) {
  const home = scratch();
  const project = join(home, '.qwen', 'projects', '-my-code-widgets');
  const log = join(project, 'chats', `${SESSION_ID}.jsonl`);
  const env = { HOME: home, USERPROFILE: home, QWEN_CODE_PROJECT_DIR: project, ...moreEnv };
  const settings = join(home, '.qwen', 'settings.json');
  function write(file: string, text: string): void {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  const complete = adapter.completeInputs(() => null);
  const inputIn = (cwd: string) => complete(inputOf(stdinOf(cwd)), env);
  const open = (cwd = CWD): HostWindow =>
    adapter.open({ input: inputIn(cwd), env, files: openFiles(), derive: (_, work) => work(openFiles()) });
  return { home, project, log, env, settings, write, inputIn, open };
}

describe('stdin', () => {
  it("gives the latest request's size, the cache's hits, and no dollars", () => {
    expect(inputOf(stdinOf(CWD, 50_000))).toMatchObject({
      cwd: CWD,
      context_window: {
        current_usage: { input_tokens: 50_000 },
        total_input_tokens: 50_000,
        used_percentage: 25,
      },
      prompt_cache: { hit_ratio: 0.5 },
      cost: { total_cost_usd: null },
    });
  });

  it('takes the zeros of a new session for unknown', () => {
    expect(inputOf(stdinOf(CWD))).toMatchObject({
      context_window: { context_window_size: 200_000, current_usage: null, used_percentage: null },
      prompt_cache: { hit_ratio: null, caching_observed: false },
    });
  });

  it("is completed with the model's id and the latest title", () => {
    const { log, write, inputIn } = world({ QWEN_CODE_MODEL: 'qwen3-max' });
    const titled = (customTitle: string): string => linesOf([system(NOW, 'custom_title', { customTitle })]);
    write(log, titled('First'));
    expect(inputIn(CWD).session_name).toBe('First');
    appendFileSync(log, `${titled('Second')}{"half":`);
    expect(inputIn(CWD)).toMatchObject({
      session_name: 'Second',
      model: { id: 'qwen3-max' },
    });
  });
});

describe('the log', () => {
  it("is named by stdin's session, whatever the environment says", () => {
    const { log, inputIn } = world({ QWEN_CODE_SESSION_ID: 'before-clear' });
    expect(inputIn(CWD).transcript_path).toBe(log);
  });

  it('is followed to another folder only if it moved, and earlier agents still count', () => {
    const { project, log, write, inputIn, open } = world();
    const agent = join(project, 'subagents', SESSION_ID, 'agent-Explore-a.jsonl');
    const moved = join(dirname(project), '-other', 'chats', `${SESSION_ID}.jsonl`);
    for (const file of [log, agent, `${agent}.stream`]) write(file, '');
    expect(inputIn('/other').transcript_path).toBe(log);
    write(moved, '');
    expect(inputIn('/other').transcript_path).toBe(moved);
    expect(open('/other').subagentFiles()).toEqual([agent]);
  });
});

describe('a prompt with no reply', () => {
  /** `history` has the times of the prompts that are kept, and was last written at `changedAt`. */
  function statusAfter(records: Fields[], history: number[], changedAt: number) {
    const { log, env, write, open } = world();
    const file = promptHistoryFile(CWD, env);
    write(log, linesOf([prompt(NOW - 9000, 'One'), reply(NOW - 5000, [{ text: 'Done' }]), ...records]));
    write(file, JSON.stringify(history.map((at) => ({ timestamp: new Date(at) }))));
    utimesSync(file, new Date(changedAt), new Date(changedAt));
    return open().host.status();
  }

  it('was taken back if it has left the history', () => {
    expect(statusAfter([prompt(NOW, 'Two')], [NOW - 9100], NOW + 2000)).toEqual({
      state: 'idle',
      since: NOW + 2000,
    });
  });

  it('stands while it is in the history, which other windows write to as well', () => {
    expect(statusAfter([prompt(NOW, 'Two')], [NOW - 9100, NOW - 100, NOW + 2000], NOW + 2000)).toBeNull();
  });

  it('stands if it never was in the history', () => {
    expect(statusAfter([prompt(NOW, 'Two')], [NOW - 9100], NOW - 9100)).toBeNull();
    expect(statusAfter([prompt(NOW, 'Two', 'cron')], [NOW - 9100], NOW + 2000)).toBeNull();
  });
});

describe('the room for a row', () => {
  const HIDDEN = '// Mine\n{ "ui": { "statusLine": { "command": "a // b", "hideContextIndicator": true } } }';

  it.each([
    [HIDDEN, {}, [75, 75, 115]],
    ['{}', {}, [75, 64, 96]],
    ['{}', { SANDBOX: 'qwen-code-sandbox-0' }, [75, 54, 86]],
  ])("is what Qwen Code's own notes leave", (text, env, cells) => {
    const { settings, write, open } = world(env);
    write(settings, text);
    expect([79, 80, 120].map(open().cellsOf)).toEqual(cells);
  });

  it('is smaller while a goal is open', () => {
    const { log, settings, write, open } = world();
    const goal = (status: string): Fields =>
      system(NOW, 'goal_state', { snapshot: { goal: { goalId: 'g', status } } });
    write(settings, HIDDEN);
    write(log, linesOf([goal('paused')]));
    expect(open().cellsOf(120)).toBe(75);
    appendFileSync(log, linesOf([goal('complete')]));
    expect(open().cellsOf(120)).toBe(115);
  });
});

it('compacts at 85% or the chosen share, and leaves room for the summary', () => {
  const { settings, write, open } = world();
  const points = () => [1_000_000, 131_072, 32_000].map(open().host.compaction().pointOf);
  expect(points()).toEqual([850_000, 98_072, 27_200]);
  write(settings, '{ "context": { "autoCompactThreshold": 0.5 } }');
  expect(points()).toEqual([500_000, 65_536, 16_000]);
});
