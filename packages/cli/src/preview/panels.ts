import { placeholdersIn, type ResolvedConfig } from '@statusline-kit/config';
import { resolveConfig } from '@statusline-kit/config/manage';
import type { Config } from '@statusline-kit/core';
import { cleanText, describeFailure, type Env, type Frame, openFiles } from '@statusline-kit/core/internal';
import { recordFile, withKeptRow } from '@statusline-kit/engine';
import { type KnownHost, stateDir } from '@statusline-kit/hosts';
import { type Situation, type Stage, situations } from '@statusline-kit/testing/preview';
import { shortPath } from '../output/report';
import { latestSession } from './latest-session';

export const LATEST = 'latest';

export const situationsByName: ReadonlyMap<string, Situation> = new Map(Object.entries(situations));

export interface PreviewRequest {
  host: KnownHost;
  /** Situations, or `latest`. */
  names: readonly string[];
  configFile: string | null;
  /** From `--width`, which wins over a situation's own. */
  width: number | null;
  columns: number;
  env: Env;
}

export interface Panel {
  name: string;
  title: string;
  lines: readonly string[];
}

export interface Preview {
  config: Config;
  /** Which config was drawn. */
  origin: string;
  panels: Panel[];
  /** Those of the config and of its segments, in full. */
  problems: string[];
  untilChanged(): Promise<void>;
}

/** What went wrong in a frame, less what the config's own problems have said already. */
function failuresOf({ segments }: Frame, config: Config): string[] {
  const placeholders = placeholdersIn(config);
  return segments.flatMap(({ name, status, error }) => {
    if (status === 'late') return [`${name}: gave no answer. Its load hangs, blocks or takes many seconds.`];
    return status === 'error' && !placeholders.has(name)
      ? [`${name}: ${describeFailure(error).message}`]
      : [];
  });
}

function originOf({ origin: { file, reason } }: ResolvedConfig, env: Env): string {
  return cleanText(file ? `${shortPath(file, env)} (${reason})` : reason);
}

/** Draws the config that is in force in this folder, or in the real session's when that is all there is to draw. */
export async function drawPreview(stage: Stage, request: PreviewRequest): Promise<Preview> {
  const { host, names, configFile, width, columns, env } = request;
  const session = names.includes(LATEST) ? latestSession(host, env) : null;
  const projectDir = session && names.length === 1 ? session.cwd : process.cwd();
  const resolved = await resolveConfig({
    projectDir,
    explicitFile: configFile,
    env,
    files: openFiles(),
  });
  const { notices } = resolved;
  const config =
    configFile === null ? withKeptRow(resolved.config, recordFile(host, env), openFiles()) : resolved.config;

  const panels: Panel[] = [];
  const problems = new Set(resolved.problems);
  const add = (name: string, title: string, frame: Frame): void => {
    panels.push({ name, title: cleanText(title), lines: frame.lines });
    for (const failure of failuresOf(frame, config)) problems.add(failure);
  };
  for (const name of names) {
    const situation = situationsByName.get(name);
    const options = { config, notices, columns: width ?? Math.min(columns, situation?.columns ?? columns) };
    if (situation)
      add(name, situation.title, await stage.drawSituation(situation, options, { cwd: projectDir }));
    else if (session) {
      const caveat = session.isHostInput ? '' : ', from its transcript: no cost, limits or window size';
      add(
        name,
        `in ${shortPath(session.cwd, env)}${caveat}`,
        await stage.scratch(stateDir(env)).draw(session, options),
      );
    }
  }
  return {
    config,
    origin: originOf(resolved, env),
    panels,
    problems: [...problems],
    untilChanged: resolved.untilChanged,
  };
}
