import { ok } from 'node:assert';
import type { Content } from '../api/content';
import type { Context, Exec } from '../api/context';
import type { Segment } from '../api/segment';
import { readContent } from '../layout/content';
import { stripEscapes } from '../text/clean';
import { textOf } from '../text/pieces';
import { draw } from './draw';
import type { Scenario } from './scenario';
import { transcript } from './transcript';

/** Far more than any terminal has, so that a text with no shorter form is always cut. */
const MAX_CHARACTERS = 1000;
const HOUR_S = 3600;

/** What a segment did before the layout cleaned and cut it, which hides these faults in a frame. */
interface Conduct {
  contents: Content[];
  isShown: boolean;
  /** Its `load` looked at the world, and found nothing there. */
  foundNothing: boolean;
}

async function watch({ definition, given }: Segment, scenario: Scenario): Promise<Conduct> {
  const contents: Content[] = [];
  let foundNothing = false;

  async function load(context: Context<unknown>): Promise<unknown> {
    let hasLooked = false;
    // A program's colours are not the segment's fault.
    const exec: Exec = async (...request) => {
      const result = await context.exec(...request);
      return { ...result, stdout: stripEscapes(result.stdout), stderr: stripEscapes(result.stderr) };
    };
    const get = (target: object, key: string | symbol): unknown => {
      hasLooked = true;
      return key === 'exec' ? exec : Reflect.get(target, key);
    };
    const data = await definition.load?.(new Proxy<Context<unknown>>(context, { get }));
    foundNothing = hasLooked && (data === null || data === undefined);
    return data;
  }

  const render: typeof definition.render = (view) => {
    const content = definition.render(view);
    contents.push(content);
    return content;
  };

  // These are the user's, and could hide what the segment does.
  const { when: _when, display: _display, ...options } = given;
  const watched = { definition: { ...definition, load: definition.load && load, render }, given: options };
  const { status } = await draw(watched, scenario);
  return { contents, isShown: status === 'ok' || status === 'stale', foundNothing };
}

/** A session in which all that a segment might wait for has happened. */
function eventful(scenario: Scenario): Scenario {
  const busy = transcript().prompt().call('Edit').result().call('Bash');
  const limit = { used_percentage: 96, resets_at: Math.floor((scenario.now ?? busy.now) / 1000) + HOUR_S };
  const usage = {
    input_tokens: 2000,
    output_tokens: 900,
    cache_creation_input_tokens: 3000,
    cache_read_input_tokens: 185_000,
  };
  const input = {
    session_name: 'Fix the login',
    fast_mode: true,
    exceeds_200k_tokens: true,
    effort: { level: 'max' },
    thinking: { enabled: true },
    output_style: { name: 'Explanatory' },
    vim: { mode: 'INSERT' },
    agent: { name: 'reviewer' },
    workspace: { git_worktree: 'login', repo: { host: 'github.com', owner: 'acme', name: 'widgets' } },
    worktree: { name: 'login', branch: 'login' },
    pr: { number: 7, review_state: 'changes_requested' },
    cost: { total_cost_usd: 1200, total_duration_ms: 30 * HOUR_S * 1000, total_lines_added: 12_000 },
    context_window: {
      total_input_tokens: 190_000,
      current_usage: usage,
      used_percentage: 95,
      remaining_percentage: 5,
    },
    rate_limits: { five_hour: limit, seven_day: limit },
    prompt_cache: { warm: true, expires_at: limit.resets_at },
  };
  return { transcript: busy, hostStatus: 'busy', ...scenario, input };
}

/** The checks of what `render` returns, by name. */
export const OUTPUT_CHECKS: Record<string, (segment: Segment, scenario: Scenario) => Promise<void>> = {
  async 'writes no escapes of its own'(segment, scenario) {
    const handed =
      JSON.stringify([scenario.input, scenario.env, segment.given]) + String(scenario.transcript);
    if (handed.includes('\\u001b')) return;
    const { contents } = await watch(segment, scenario);
    const written = JSON.stringify(contents);
    ok(
      !/(?<!\\)(?:\\\\)*\\u001b|\x9b/.test(written),
      `It returned an escape sequence, which is removed: ${written.slice(0, 120)}. Return { text, role } or { text, color, link } instead.`,
    );
  },

  async 'has a form short enough for a row'(segment, scenario) {
    for (const content of (await watch(segment, scenario)).contents) {
      const { kind, texts } = readContent(content);
      const lengths = texts.map((text) => textOf(text).length);
      const length = kind === 'forms' && lengths.length > 0 ? Math.min(...lengths) : Math.max(0, ...lengths);
      ok(
        length <= Math.max(MAX_CHARACTERS, scenario.width ?? 0),
        `It returned ${length} characters for one row. Shorten it with truncate(), or give shorter forms.`,
      );
    }
  },

  async 'has something to show'(segment, scenario) {
    const { isShown, foundNothing } = await watch(segment, scenario);
    // Without a scenario, the program or the file that it reports on may just be missing here.
    if (isShown || (foundNothing && Object.keys(scenario).length === 0)) return;
    ok(
      (await watch(segment, eventful(scenario))).isShown,
      'It showed nothing, so the other checks prove nothing. Give conformance() a scenario in which it has something to show, or { isSilent: true } if it never should.',
    );
  },
};
