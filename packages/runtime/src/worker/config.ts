import { buildNamed, type ConfigRequest, resolveConfig, runnableHint } from '@statusline-kit/config';
import type { Config } from '@statusline-kit/core';
import { withSystemCase } from '@statusline-kit/core/processes';
import { type Build, type Slot, slotsOf } from '@statusline-kit/core/runner';
import { type Env, hasChanged, openFiles, stateDir, type Watched } from '@statusline-kit/core/state';
import { withKeptRow } from '../kept';
import type { FrameRequest } from '../protocol';
import type { TopLevel } from './top-level';

/** A config's top level may read the clock or a file of its own, so it is evaluated again this often. */
const EVALUATE_EVERY_MS = 10_000;

export interface Configured {
  config: Config;
  build: Build;
  rows: Slot[][];
  /** The request's, with whatever the config's top level has set in it. */
  env: Env;
  notices: string[];
  /** Gives a message the name under which the command runs on this machine. */
  hint(message: string): string;
}

async function configure(request: ConfigRequest): Promise<Configured> {
  const { env, files, explicitFile } = request;
  const resolved = await resolveConfig(request);
  const config = explicitFile === null ? withKeptRow(resolved.config, stateDir(env), files) : resolved.config;
  const build = buildNamed(resolved.buildId);
  const hint = (message: string): string => runnableHint(message, env, openFiles());
  return {
    config,
    build,
    rows: slotsOf(config, build),
    env: withSystemCase({ ...env }),
    notices: resolved.notices,
    hint,
  };
}

/** Configs and packages read `process.env`, which has to be that of this refresh. */
function adopt(env: Env): void {
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
}

/** The config in force, kept for as long as nothing that it came from has changed. */
export function keepConfig({
  evaluate,
  forget,
}: TopLevel): (request: FrameRequest, projectDir: string | null) => Promise<Configured> {
  let kept: { watched: Watched; configured: Configured } | undefined;
  let since = { key: '', env: '', at: 0 };

  return async ({ config: explicitFile = null, cwd, env }, projectDir) => {
    const key = JSON.stringify([projectDir, explicitFile, cwd]);
    if (since.key !== key || since.env !== env || performance.now() - since.at >= EVALUATE_EVERY_MS) {
      since = { key, env, at: performance.now() };
      kept = undefined;
      forget();
      adopt(JSON.parse(env));
    }
    if (!kept || hasChanged(kept.watched)) {
      const watched: Watched = new Map();
      const files = openFiles(watched);
      kept = {
        watched,
        configured: await configure({ projectDir, explicitFile, env: process.env, files, evaluate }),
      };
    }
    return kept.configured;
  };
}
