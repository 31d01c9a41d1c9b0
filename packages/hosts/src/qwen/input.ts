import { type Fields, fieldAt, type Input } from '@statusline-kit/core';
import { countOf, fieldsOf } from '../records/values';

/** A figure of the session, over all its models. */
function totalOf(fields: Fields, path: string): number {
  const models = Object.values(fieldsOf(fieldAt(fields, 'metrics.models')));
  return models.reduce((sum: number, model) => sum + (countOf(fieldAt(model, path)) ?? 0), 0);
}

/** Its own totals of input and output are the session's. Until a request is measured, it sends zeros. */
function windowOf(sent: Fields): Fields {
  const size = { context_window_size: sent.context_window_size || null };
  if (!sent.current_usage) return size;
  return {
    ...size,
    total_input_tokens: sent.current_usage,
    current_usage: { input_tokens: sent.current_usage },
    ...(sent.context_window_size !== 0 && {
      used_percentage: sent.used_percentage,
      remaining_percentage: sent.remaining_percentage,
    }),
  };
}

/** A provider that reports no cached tokens may well have a cache. */
function cacheOf(fields: Fields): Fields {
  const [cached, sent] = [totalOf(fields, 'tokens.cached'), totalOf(fields, 'tokens.prompt')];
  return {
    caching_observed: cached > 0,
    hit_ratio: cached > 0 && cached <= sent ? cached / sent : null,
    requests: totalOf(fields, 'api.total_requests') || null,
  };
}

/** Qwen Code's stdin, under Claude Code's names. */
export function translate(fields: Fields): Fields {
  // Its shell commands cannot change the folder. `/cd` does, and changes the project with it.
  const folder = fieldAt(fields, 'workspace.current_dir');
  return {
    ...fields,
    cwd: folder,
    workspace: { current_dir: folder, project_dir: folder, git_worktree: fieldAt(fields, 'worktree.name') },
    context_window: windowOf(fieldsOf(fields.context_window)),
    prompt_cache: cacheOf(fields),
    cost: {
      ...fieldsOf(fieldAt(fields, 'metrics.files')),
      total_api_duration_ms: totalOf(fields, 'api.total_latency_ms') || null,
    },
  };
}

/** What it would send in a session like this one. */
export function sampleInput({ context_window: window, cost, ...session }: Input): Fields {
  const [size, used] = [window.context_window_size ?? 0, window.total_input_tokens ?? 0];
  const percent = size && Math.min(100, Math.round((1000 * used) / size) / 10);
  return {
    session_id: session.session_id,
    model: { display_name: 'qwen3-coder-plus' },
    context_window: {
      context_window_size: size,
      used_percentage: percent,
      remaining_percentage: 100 - percent,
      current_usage: used,
    },
    workspace: { current_dir: session.workspace.current_dir },
    metrics: {
      models: {},
      files: { total_lines_added: cost.total_lines_added, total_lines_removed: cost.total_lines_removed },
    },
  };
}
