import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Fields } from '@statusline-kit/core';
import { MODEL, type Moment, sampleTurn, TURN_S } from './sample-turn';

const WINDOW = 200_000;
const HOUR_S = 3600;

/** A moment of the sample session. */
export interface Situation extends Moment {
  title: string;
  /** The terminal's width, where that is the point. */
  columns?: number;
}

export const situations = {
  idle: { title: 'after a turn', elapsedS: TURN_S + 6, startTokens: 52_000 },
  'mid-turn': { title: 'while the tests run', elapsedS: 134, startTokens: 52_000 },
  'near-compaction': { title: 'late in a long session', elapsedS: 56, startTokens: 135_000 },
  background: {
    title: 'while agents outlive the turn',
    elapsedS: TURN_S + 80,
    startTokens: 52_000,
    hasReviews: true,
  },
  narrow: { title: 'in a small pane', elapsedS: 134, startTokens: 52_000, columns: 44 },
} satisfies Record<string, Situation>;

/** What a host would send, and when. */
export interface Scene {
  input: Fields;
  now: number;
  /** It is made up, in Claude Code's shapes. */
  isSample?: boolean;
}

export interface Setting {
  /** An empty folder for the transcript. */
  folder: string;
  /** Where Claude is working. */
  cwd: string;
  /** When the prompt was sent. */
  startAt: number;
}

/** Writes the situation's transcript, and returns the input that goes with it. */
export function sceneOf(situation: Situation, { folder, cwd, startAt }: Setting): Scene {
  const { elapsedS } = situation;
  const { transcript, usage, requests } = sampleTurn(startAt, situation);
  const transcriptPath = join(folder, 'sample.jsonl');
  writeFileSync(transcriptPath, transcript);
  const used = usage.input + usage.cacheRead + usage.cacheWrite;
  const percent = Math.round((100 * used) / WINDOW);
  const startS = Math.floor(startAt / 1000);
  const input = {
    session_id: 'sample',
    session_name: 'Upload retries',
    prompt_id: 'sample-prompt',
    transcript_path: transcriptPath,
    cwd,
    version: '2.1.358',
    model: MODEL,
    effort: { level: 'high' },
    output_style: { name: 'default' },
    workspace: { current_dir: cwd, project_dir: cwd },
    pr: { number: 128, url: 'https://example.com/widgets/pull/128', review_state: 'approved' },
    cost: {
      total_cost_usd: (used / 60_000) ** 2 + requests * 0.03,
      total_duration_ms: (2.7 * HOUR_S + elapsedS) * 1000,
      total_api_duration_ms: (HOUR_S + requests * 7) * 1000,
      total_lines_added: requests * 7,
      total_lines_removed: requests,
    },
    context_window: {
      context_window_size: WINDOW,
      total_input_tokens: used,
      total_output_tokens: usage.output,
      current_usage: {
        input_tokens: usage.input,
        output_tokens: usage.output,
        cache_creation_input_tokens: usage.cacheWrite,
        cache_read_input_tokens: usage.cacheRead,
      },
      used_percentage: percent,
      remaining_percentage: 100 - percent,
    },
    prompt_cache: {
      warm: true,
      caching_observed: true,
      expires_at: startS + Math.floor(elapsedS) + 282,
      hit_ratio: usage.cacheRead / used,
      requests: 12 + requests,
      misses: 0,
    },
    rate_limits: {
      five_hour: { used_percentage: percent - 8, resets_at: startS + 2.2 * HOUR_S },
      seven_day: { used_percentage: 18, resets_at: startS + 100 * HOUR_S },
    },
  };
  return { input, now: startAt + elapsedS * 1000, isSample: true };
}
