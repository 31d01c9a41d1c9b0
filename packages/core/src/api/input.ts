import type { Fields } from './transcript';

/** The tokens of the latest response. */
export interface CurrentUsage extends Fields {
  input_tokens: number | null;
  output_tokens: number | null;
  cache_creation_input_tokens: number | null;
  cache_read_input_tokens: number | null;
}

/** One of the plan's usage limits. */
export interface RateLimit extends Fields {
  used_percentage: number | null;
  /** Epoch seconds. */
  resets_at: number | null;
  used_usd: number | null;
  limit_usd: number | null;
}

/**
 * The JSON that Claude Code sends, under its own names. Every group is always there, so `input.cost.total_cost_usd`
 * is safe to write; a value that is missing, of the wrong type or impossible is `null`. Fields that a later Claude
 * Code adds are passed through as they came.
 */
export interface Input extends Fields {
  session_id: string | null;
  session_name: string | null;
  prompt_id: string | null;
  transcript_path: string | null;
  cwd: string | null;
  version: string | null;
  fast_mode: boolean | null;
  /** Where the host gives a cloud provider's id as the `display_name`, a short name takes its place. */
  model: Fields & { id: string | null; display_name: string | null };
  effort: Fields & { level: string | null };
  thinking: Fields & { enabled: boolean | null };
  output_style: Fields & { name: string | null };
  vim: Fields & { mode: string | null };
  agent: Fields & { name: string | null };
  workspace: Fields & {
    /** Where Claude is working now. It follows a `cd`. */
    current_dir: string | null;
    project_dir: string | null;
    git_worktree: string | null;
    repo: Fields & { host: string | null; owner: string | null; name: string | null };
  };
  worktree: Fields & { name: string | null; path: string | null; branch: string | null };
  pr: Fields & {
    number: number | null;
    url: string | null;
    review_state: string | null;
    kind: string | null;
  };
  cost: Fields & {
    total_cost_usd: number | null;
    /** What a host charges in units of its own, which are not dollars. */
    total_credits: number | null;
    total_premium_requests: number | null;
    total_duration_ms: number | null;
    total_api_duration_ms: number | null;
    total_lines_added: number | null;
    total_lines_removed: number | null;
  };
  context_window: Fields & {
    /** The model's limit, which can be larger than the window that the host compacts in. */
    context_window_size: number | null;
    /** Of the latest response; old hosts send a running total instead. Prefer `current_usage`. */
    total_input_tokens: number | null;
    total_output_tokens: number | null;
    /** `null` at the start of a session and right after a compaction or `/clear`, as are the percentages. */
    current_usage: CurrentUsage | null;
    used_percentage: number | null;
    remaining_percentage: number | null;
  };
  prompt_cache: Fields & {
    warm: boolean | null;
    caching_observed: boolean | null;
    /** Epoch seconds. */
    expires_at: number | null;
    /** From 0 to 1. */
    hit_ratio: number | null;
    requests: number | null;
    misses: number | null;
    recache_tokens_if_cold: number | null;
  };
  /** By the host's name for the window, such as `five_hour`, `seven_day` or `spend_limit`. */
  rate_limits: Readonly<Record<string, RateLimit>>;
}
