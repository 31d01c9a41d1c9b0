import { builtIns, resolveConfig } from '@statusline-kit/config';
import { type Config, command, type Files } from '@statusline-kit/core';
import type { Job, ParsedInput, Slot } from '@statusline-kit/core/runner';
import { stateDir } from '@statusline-kit/core/state';
import { keptCommand } from '../install/kept';

/** What one refresh was asked for. The background process is handed the same. */
export interface Request {
  rawInput: string;
  configFile: string | null;
  now: number;
}

/** A built-in never blocks, as long as the config has handed it no function. */
function isVetted({ name, definition, options, when }: Slot): boolean {
  const given = [when, ...Object.values(options)];
  return builtIns.get(name)?.definition === definition && !given.some((value) => typeof value === 'function');
}

function withKeptRow(config: Config, kept: string | null): Config {
  return kept === null
    ? config
    : { ...config, lines: [...(config.lines ?? []), [command({ command: kept })]] };
}

/** Finds the config in force, and puts together what the runner needs. */
export async function prepareJob(
  { rawInput, configFile, now }: Request,
  parsed: ParsedInput,
  files: Files,
): Promise<Job & { notices: string[] }> {
  const state = stateDir(process.env);
  const projectDir = parsed.input.workspace.project_dir;
  const resolved = await resolveConfig({ projectDir, explicitFile: configFile, env: process.env, files });
  const config = withKeptRow(resolved.config, configFile === null ? keptCommand(state, files) : null);
  const { notices, buildId } = resolved;
  return { config, rawInput, parsed, env: process.env, now, state, buildId, files, isVetted, notices };
}
