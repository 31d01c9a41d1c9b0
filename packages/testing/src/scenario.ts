import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildNamed } from '@statusline-kit/config';
import type { Config, Exec, ExecResult, Fields, HostStatus } from '@statusline-kit/core';
import { type Env, type FrameRequest, mergeFields } from '@statusline-kit/core/internal';
import { claude, claudeDir, HOST_MARGIN, stateDir } from '@statusline-kit/hosts';
import { type TranscriptBuilder, transcript } from './transcript';

const SESSION_ID = '5e551011-0000-4000-8000-000000000001';

/** The world that a segment is drawn in. Whatever is left out has a realistic default. */
export interface Scenario {
  /** Merged over a realistic payload from the host. `null` sends an empty object instead. */
  input?: Fields | null;
  /** The usable cells of a row. Default 120. */
  width?: number;
  /** Defaults to the transcript builder's clock. */
  now?: number;
  env?: Env;
  /**
   * What programs answer, by the start of their command line, such as `'git status'`. A string is stdout;
   * `'hang'` never answers; a program that is not listed is not found. Without this, real programs run.
   */
  exec?: Readonly<Record<string, string | Partial<ExecResult>>>;
  /** What `dataOf` gives, by the other segment's name, such as `{ git: { branch: 'main' } }`. Any other is really loaded. */
  dataOf?: Fields;
  transcript?: string | TranscriptBuilder;
  /** What the host's status file says. */
  hostStatus?: HostStatus['state'] | HostStatus;
  /** The theme, locale and other settings. */
  config?: Config;
  /** A folder to keep state in from one draw to the next. Without it each draw starts afresh. */
  home?: string;
  /** By default, work left to the background is finished first. `false` gives the very first frame. */
  settle?: boolean;
}

function hostPayload(home: string): Fields {
  return {
    session_id: SESSION_ID,
    transcript_path: join(home, `${SESSION_ID}.jsonl`),
    cwd: home,
    version: '2.1.358',
    model: { id: 'claude-opus-5-6', display_name: 'Opus 5.6' },
    workspace: { current_dir: home, project_dir: home, added_dirs: [] },
    output_style: { name: 'default' },
    cost: {
      total_cost_usd: 0.42,
      total_duration_ms: 754_000,
      total_api_duration_ms: 183_000,
      total_lines_added: 156,
      total_lines_removed: 23,
    },
    context_window: {
      total_input_tokens: 48_000,
      total_output_tokens: 350,
      context_window_size: 200_000,
      current_usage: {
        input_tokens: 500,
        output_tokens: 350,
        cache_creation_input_tokens: 1500,
        cache_read_input_tokens: 46_000,
      },
      used_percentage: 24,
      remaining_percentage: 76,
    },
  };
}

function cannedExec(answers: NonNullable<Scenario['exec']>): Exec {
  const longestFirst = Object.entries(answers).sort(([a], [b]) => b.length - a.length);
  return async (file, args = []) => {
    const line = [file, ...args].join(' ');
    const answer = longestFirst.find(([start]) => line.startsWith(start))?.[1];
    if (answer === undefined) {
      throw Object.assign(new Error(`The scenario's exec has no answer for: ${line}`), { code: 'ENOENT' });
    }
    if (answer === 'hang') return new Promise(() => {});
    const given = typeof answer === 'string' ? { stdout: answer } : answer;
    return { stdout: '', stderr: '', code: 0, truncated: false, ...given };
  };
}

function writeHostStatus(env: Env, sessionId: unknown, { state, since, ...more }: HostStatus): void {
  const folder = join(claudeDir(env), 'sessions');
  mkdirSync(folder, { recursive: true });
  const status = { sessionId, status: state, statusUpdatedAt: since, ...more };
  writeFileSync(join(folder, `${env.CLAUDE_PID}.json`), JSON.stringify(status));
}

/** Writes the scenario's files under `home`, and returns the request that draws `config` there. */
export function stage(config: Config, scenario: Scenario, home: string): FrameRequest & { state: string } {
  const { hostStatus, width = 120 } = scenario;
  const now =
    scenario.now ?? (typeof scenario.transcript === 'object' ? scenario.transcript : transcript()).now;
  const input = scenario.input === null ? {} : mergeFields(hostPayload(home), scenario.input ?? {});
  const env: Env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    HOME: home,
    COLUMNS: String(width + HOST_MARGIN),
    COLORTERM: 'truecolor',
    CLAUDE_PID: hostStatus && '1',
    ...scenario.env,
  };
  if (scenario.transcript !== undefined)
    writeFileSync(join(home, `${SESSION_ID}.jsonl`), String(scenario.transcript));
  if (hostStatus) {
    writeHostStatus(
      env,
      input.session_id,
      typeof hostStatus === 'string' ? { state: hostStatus, since: now } : hostStatus,
    );
  }
  const exec = scenario.exec && cannedExec(scenario.exec);
  const rawInput = JSON.stringify(input);
  // A remark on the input would be a row that is not the segment's.
  const parsed = { ...claude.parseInput(rawInput), problem: null };
  const dataOf = new Map(Object.entries(scenario.dataOf ?? {}));
  return {
    config,
    build: buildNamed('test'),
    rawInput,
    parsed,
    env,
    now,
    state: stateDir(env),
    exec,
    dataOf,
  };
}
