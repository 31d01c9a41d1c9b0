import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Env, messageOf, openFiles, withLock } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import { inFull } from '../check/problems';
import { type Build, buildConfig } from '../compile/build';
import type { Bundle } from '../compile/bundle';
import { buildName, prune, saveBuild } from '../compile/cache';
import { openSources } from '../compile/sources';
import { evaluate } from '../evaluate/evaluate';
import { placesOf } from '../read/places';
import { readConfig } from '../read/read';
import { folderOf, isHomeConfig, nearestConfig } from '../read/search';
import { permitsFor } from './permits';
import { type Grant, type Grants, readGrants, trustFile, trustFolder, writeGrants } from './trust-list';

export type TrustResult =
  { outcome: 'home' | 'harmless'; file: string } | { outcome: 'trusted'; file: string; bundled: string[] };

function configFor(folder: string): string | null {
  if (!openFiles().stat(folder)?.isDirectory) {
    throw new Error(`${folder} is not a folder. Name the project's folder: statusline trust DIR`);
  }
  return nearestConfig(folder);
}

/** Trusts the config that applies in a folder, as it is now. One with any problem is left as it was. */
export async function trustProject(dir: string, env: Env): Promise<TrustResult> {
  const file = configFor(resolve(dir));
  if (file === null) {
    throw new Error(`there is no statusline.config.* in ${resolve(dir)} or above it, so nothing to trust.`);
  }
  if (isHomeConfig(file, env)) return { outcome: 'home', file };

  const state = stateDir(env);
  const sources = openSources();
  // A list that cannot be added to is a reason to stop before any code runs.
  readGrants(state);
  let needsTrust = true;
  let build: Build;
  try {
    const source = readConfig(file, state, sources);
    needsTrust = source.needsTrust;
    build = await buildConfig(source, { state, sources, evaluate, mayRun: () => true });
  } catch (error) {
    build = { state: 'broken', problems: [{ cause: messageOf(error) }] };
  }
  const problems = build.state === 'refused' ? [] : build.problems.map((problem) => inFull(file, problem));
  if (build.state !== 'current' || problems.length > 0) {
    throw new Error(
      ['nothing was trusted. Mend this, then run "statusline trust" again:', ...problems].join('\n  '),
    );
  }
  if (!needsTrust) return { outcome: 'harmless', file };

  grantTrust(file, sources.hashes(), build.bundle, state);
  return { outcome: 'trusted', file, bundled: Object.keys(sources.hashes()) };
}

/** Records that a config may run while its files have these hashes. */
export function grantTrust(file: string, files: Grant['files'], bundle: Bundle, state: string): void {
  withLock(trustFile(state), () => {
    saveBuild(state, bundle);
    writeGrants(state, {
      ...readGrants(state),
      [trustFolder(file)]: { files, build: buildName(bundle.code) },
    });
    prune(state);
  });
}

/** The entries of the trust list that apply in a folder, even one that is gone or has lost its config. */
function trustedFolders(dir: string, grants: Grants): string[] {
  const exists = openFiles().stat(dir) !== null;
  const named = exists ? realpathSync.native(dir) : resolve(dir);
  const own = placesOf(named).filter((folder) => folder in grants);
  const file = exists || own.length === 0 ? configFor(named) : null;
  const isItsOwn = file !== null && (own.length === 0 || folderOf(file) === named);
  return [...own, ...(isItsOwn ? permitsFor(file, grants).map(({ folder }) => folder) : [])];
}

/** Takes back the trust that applies in a folder, in all of its checkouts. Gives the folder it was for. */
export function revokeTrust(dir: string, env: Env): string | null {
  const state = stateDir(env);
  const revoked = trustedFolders(dir, readGrants(state));
  if (revoked[0] === undefined) return null;
  withLock(trustFile(state), () => {
    const kept = Object.entries(readGrants(state)).filter(([folder]) => !revoked.includes(folder));
    writeGrants(state, Object.fromEntries(kept));
    prune(state);
  });
  return revoked[0];
}
