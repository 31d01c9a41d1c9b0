import { ok } from 'node:assert';
import { inspect } from 'node:util';
import type { Segment } from '@statusline-kit/core';
import { controlsIn, readContent, textOf } from '@statusline-kit/core/internal';
import { eventsOfLine } from '@statusline-kit/hosts';
import type { Scenario } from './scenario';
import { transcript } from './transcript';
import { watch } from './watch';

/** Far more than any terminal has, so that a text with no shorter form is always cut. */
const MAX_CHARACTERS = 1000;
const HOUR_S = 3600;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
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
  async 'writes no escapes or control characters of its own'(segment, scenario) {
    const { renders, outputs } = await watch(segment, scenario);
    const records = String(scenario.transcript ?? '')
      .split('\n')
      .flatMap(eventsOfLine);
    const given = stringsIn([scenario.input, scenario.env, segment.given, records, outputs]).flatMap(
      controlsIn,
    );
    for (const text of stringsIn(renders.map(({ content }) => content))) {
      ok(
        controlsIn(text).every((control) => given.includes(control)),
        `It returned an escape sequence or a control character, which is removed: ${inspect(text.slice(0, 120))}. Return { text, role }, { text, color, link } or { rows } instead.`,
      );
    }
  },

  async 'has a form short enough for a row'(segment, scenario) {
    for (const { content } of (await watch(segment, scenario)).renders) {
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
