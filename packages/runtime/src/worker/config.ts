import { builtIns, resolveConfig, runnableHint } from '@statusline-kit/config';
import type { Config } from '@statusline-kit/core';
import { type Build, type Slot, slotsOf } from '@statusline-kit/core/runner';
import { hasChanged, openFiles, stateDir, type Watched } from '@statusline-kit/core/state';
import { withKeptRow } from '../kept';
import type { FrameRequest } from '../protocol';

/** A config's top level may read the clock or a file of its own, so it is evaluated again this often. */
const EVALUATE_EVERY_MS = 10_000;

export interface Configured {
  config: Config;
  build: Build;
  rows: Slot[][];
  notices: string[];
  /** Gives a message the name under which the command runs on this machine. */
  hint(message: string): string;
}

function isBuiltIn(definition: Slot['definition']): boolean {
  return builtIns.get(definition.name)?.definition === definition;
}

async function configure(
  projectDir: string | null,
  explicitFile: string | null,
  watched: Watched,
): Promise<Configured> {
  const { env } = process;
  const files = openFiles(watched);
  const resolved = await resolveConfig({ projectDir, explicitFile, env, files });
  const config = explicitFile === null ? withKeptRow(resolved.config, stateDir(env), files) : resolved.config;
  const build = { id: resolved.buildId, isBuiltIn };
  const hint = (message: string): string => runnableHint(message, env, openFiles());
  return { config, build, rows: slotsOf(config, build), notices: resolved.notices, hint };
}

/** The config in force, kept for as long as nothing that it came from has changed. */
export function keepConfig(): (request: FrameRequest, projectDir: string | null) => Promise<Configured> {
  let kept: { key: string; env: string; at: number; watched: Watched; configured: Configured } | undefined;
  return async ({ config = null, cwd, env }, projectDir) => {
    const key = JSON.stringify([projectDir, config, cwd]);
    const at = performance.now();
    if (
      kept?.key !== key ||
      kept.env !== env ||
      at - kept.at >= EVALUATE_EVERY_MS ||
      hasChanged(kept.watched)
    ) {
      const watched: Watched = new Map();
      kept = { key, env, at, watched, configured: await configure(projectDir, config, watched) };
    }
    return kept.configured;
  };
}
