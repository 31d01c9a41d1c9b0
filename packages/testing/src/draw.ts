import { mkdirSync, mkdtempSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config, Segment } from '@statusline-kit/core';
import {
  HARD_LIMIT_MS,
  type Runner,
  removePath,
  type Status,
  stripEscapes,
} from '@statusline-kit/core/internal';
import { runnerFor } from './runner';
import { type Scenario, stage } from './scenario';

/** Generous, so that a test does not fail for running on a busy machine. */
const BUDGET_MS = 2000;
/** How long a program that the scenario says will hang is waited for. */
const HANG_MS = 200;

export interface DrawnSegment {
  name: string;
  status: Status;
  /** Unstyled, as drawn at this width. */
  text: string;
  /** What `load` gave, or `null`. */
  data: unknown;
  /** What was thrown, when `status` is `error`. */
  error?: unknown;
}

/** The frame, with its first segment's fields at the top. */
export interface Drawn extends DrawnSegment {
  /** The rows without colour or links. */
  lines: string[];
  /** The rows as the host would get them. */
  styledLines: string[];
  segments: DrawnSegment[];
}

/** The runners of the homes that tests have given, so that draws in one home remember as one window does. */
const runners = new Map<string, Runner>();

function runnerIn(home: string, state: string): Runner {
  mkdirSync(home, { recursive: true });
  // A home that was removed and made again is a new one.
  const { ino, birthtimeMs } = statSync(home);
  const key = `${ino} ${birthtimeMs} ${state}`;
  const runner = runners.get(key) ?? runnerFor(state);
  runners.set(key, runner);
  return runner;
}

/**
 * Draws a segment, or a whole config, through the real runner and layout.
 *
 * @example
 * const { text } = await draw(node(), { exec: { 'node --version': 'v22.1.0\n' } });
 */
export async function draw(subject: Segment | Config, scenario: Scenario = {}): Promise<Drawn> {
  const hangs = Object.values(scenario.exec ?? {}).includes('hang');
  const config: Config = {
    budgetMs: hangs ? HANG_MS : BUDGET_MS,
    ...scenario.config,
    ...('definition' in subject ? { lines: [[subject]] } : subject),
  };
  const home = scenario.home ?? mkdtempSync(join(tmpdir(), 'statusline-'));
  let runner: Runner | undefined;
  try {
    const { state, ...request } = stage(config, scenario, home);
    runner = scenario.home ? runnerIn(home, state) : runnerFor(state);
    const settleMs = scenario.settle === false ? undefined : hangs ? 2 * HANG_MS : HARD_LIMIT_MS;
    const frame = await runner.draw({ ...request, settleMs });
    const segments = frame.segments.map(({ ms: _ms, isPending: _isPending, ...segment }) => segment);
    const first = segments[0] ?? { name: '', status: 'empty', text: '', data: null };
    return { ...first, lines: frame.lines.map(stripEscapes), styledLines: frame.lines, segments };
  } finally {
    await runner?.stop();
    runner?.tidy();
    if (!scenario.home) removePath(home);
  }
}
