import { type Fields, type Input, isFields } from '@statusline-kit/core';
import type { ParsedInput } from '@statusline-kit/core/internal';
import { amount, type Check, each, flag, group, optional, percentage, text, upTo } from './checks';

const checkInput: Check<Input> = group({
  session_id: text,
  session_name: text,
  prompt_id: text,
  transcript_path: text,
  cwd: text,
  version: text,
  fast_mode: flag,
  model: group({ id: text, display_name: text }),
  effort: group({ level: text }),
  thinking: group({ enabled: flag }),
  output_style: group({ name: text }),
  vim: group({ mode: text }),
  agent: group({ name: text }),
  workspace: group({
    current_dir: text,
    project_dir: text,
    git_worktree: text,
    repo: group({ host: text, owner: text, name: text }),
  }),
  worktree: group({ name: text, path: text, branch: text }),
  pr: group({ number: amount, url: text, review_state: text, kind: text }),
  cost: group({
    total_cost_usd: amount,
    total_credits: amount,
    total_premium_requests: amount,
    total_duration_ms: amount,
    total_api_duration_ms: amount,
    total_lines_added: amount,
    total_lines_removed: amount,
  }),
  context_window: group({
    context_window_size: amount,
    total_input_tokens: amount,
    total_output_tokens: amount,
    current_usage: optional(
      group({
        input_tokens: amount,
        output_tokens: amount,
        cache_creation_input_tokens: amount,
        cache_read_input_tokens: amount,
      }),
    ),
    used_percentage: percentage,
    remaining_percentage: percentage,
  }),
  prompt_cache: group({
    warm: flag,
    caching_observed: flag,
    expires_at: amount,
    hit_ratio: upTo(1),
    requests: amount,
    misses: amount,
    recache_tokens_if_cold: amount,
  }),
  // A spend limit can be overrun. Far past that, the figure is something else, such as a timestamp.
  rate_limits: each(
    group({ used_percentage: upTo(1000), resets_at: amount, used_usd: amount, limit_usd: amount }),
  ),
});

function unusable(problem: string): ParsedInput {
  return { input: checkInput({}, '', () => {}), problem, fields: null };
}

/** `translate` gives a host's own fields the names and the shapes of `Input`. What it gives is then checked. */
export function parseInput(rawInput: string, translate = (fields: Fields): Fields => fields): ParsedInput {
  // `trim` also removes a byte-order mark, which PowerShell adds to a pipe.
  const json = rawInput.trim();
  if (json === '') return unusable('no input on stdin');
  let raw: unknown;
  try {
    raw = JSON.parse(json);
  } catch {
    return unusable('stdin is not JSON');
  }
  if (!isFields(raw)) return unusable('stdin is not a JSON object');

  const rejected: string[] = [];
  const input = checkInput(translate(raw), '', (path) => rejected.push(path));
  if (rejected.length > 0) return { input, problem: `stdin has a bad ${rejected.join(', ')}`, fields: raw };
  return {
    input,
    problem: Object.keys(raw).length === 0 ? 'stdin has no session data' : null,
    fields: raw,
  };
}
