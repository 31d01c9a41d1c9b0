import { existsSync, realpathSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import {
  addedPackagesDir,
  configIn,
  isDataFile,
  isHomeConfig,
  isPermitted,
  permitsFor,
  readConfig,
  readGrants,
  type Sources,
} from '@statusline-kit/config/manage';
import type { Env } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';

/**
 * How far a project's config is trusted as its editing begins. The user's own edits are trusted; a file that it
 * imports is trusted only as it was then.
 */
export interface Clearance {
  /** Whether every file that a build has read is one that the user has trusted or installed. */
  covers(sources: Sources): boolean;
}

/** `null` for a config that is not trusted, or that is not the config of a project. */
export function clearanceOf(path: string, env: Env, sources: Sources): Clearance | null {
  if (isHomeConfig(path, env) || configIn(dirname(path)) !== path) return null;
  const state = stateDir(env);
  const isHarmless = isDataFile(path) && !readConfig(path, state, sources).needsTrust;
  const permits = isHarmless ? [] : permitsFor(path, readGrants(state));
  const permit = permits.find((each) => isPermitted([each], sources));
  if (!isHarmless && !permit) return null;

  const folder = addedPackagesDir(state);
  const installed = (existsSync(folder) ? realpathSync.native(folder) : folder) + sep;
  return {
    covers: (built) =>
      Object.entries(built.hashes()).every(
        ([file, hash]) => permit?.allowed[file] === hash || file.startsWith(installed),
      ),
  };
}
