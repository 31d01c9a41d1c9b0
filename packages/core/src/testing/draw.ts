import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config } from '../api/config';
import type { Segment } from '../api/segment';
import { parseInput } from '../input/parse';
import { runFrame } from '../runner/frame';
import type { Status } from '../runner/slot';
import { stripEscapes } from '../text/clean';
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
  try {
    const job = stage(config, scenario, home);
    const frame = await runFrame({
      ...job,
      // A remark on the input would be a row that is not the segment's.
      parsed: { ...parseInput(job.rawInput), problem: null },
      settle: scenario.settle !== false && (hangs ? HANG_MS : true),
    });
    const segments = frame.segments.map(({ ms: _ms, ...segment }) => segment);
    const first = segments[0] ?? { name: '', status: 'empty', text: '', data: null };
    return { ...first, lines: frame.lines.map(stripEscapes), styledLines: frame.lines, segments };
  } finally {
    if (!scenario.home) rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
