import { fingerprint, messageOf, type Problem, tryTo } from '@statusline-kit/core/internal';
import type { Evaluate, Evaluated } from '../evaluate/evaluate';
import { isDataFile } from '../read/parse';
import { readConfig } from '../read/read';
import { isPermitted, type Permit, permitsFor } from '../trust/permits';
import { readGrants, trustFile } from '../trust/trust-list';
import { type Build, buildConfig } from './build';
import { buildName, readBuild, saveBuild } from './cache';
import { bundleFile, openRecords } from './record';
import type { Sources } from './sources';

/** A config file, and whether it may run without being on the trust list. */
export interface Target {
  file: string;
  isOwn: boolean;
}

interface Drawn {
  build: string;
  evaluated: Evaluated;
  /** Its code, where that could not be saved. */
  unsaved?: string;
}

export interface Compiled {
  /** `changed` was trusted once and has been edited since. */
  state: 'current' | 'broken' | 'untrusted' | 'changed';
  /** What to draw with: an earlier build, or none, unless the state is `current`. */
  drawn: Drawn | null;
  problems: Problem[];
}

interface Compiler {
  state: string;
  sources: Sources;
  evaluate: Evaluate;
}

/** The first of these saved builds that is intact and still loads. */
function firstThatLoads(builds: (string | null)[], { state, evaluate }: Compiler): Drawn | null {
  for (const build of builds) {
    const code = build ? readBuild(state, build) : null;
    try {
      if (build && code !== null) return { build, evaluated: evaluate(code, bundleFile(state, build)) };
    } catch {
      // An earlier build is only a stopgap; the problem worth telling is the present one.
    }
  }
  return null;
}

/** Compiles one config as far as trust allows. */
export async function compileTarget({ file, isOwn }: Target, compiler: Compiler): Promise<Compiled> {
  const { state, sources } = compiler;
  sources.watch(file);
  const trustProblems: Problem[] = [];
  let permits: Permit[] = [];
  if (!isOwn) {
    sources.watch(trustFile(state));
    try {
      permits = permitsFor(file, readGrants(state));
    } catch (error) {
      trustProblems.push({ cause: messageOf(error) });
    }
  }

  let needsGrant = !isOwn && !isDataFile(file);
  const mayRun = (): boolean => !needsGrant || isPermitted(permits, sources);
  let result: Build = { state: 'refused' };
  try {
    // Not even the bundler sees a project's code before its files are known to be the trusted ones.
    if (mayRun()) {
      const source = readConfig(file, state, sources);
      needsGrant = !isOwn && source.needsTrust;
      if (mayRun()) result = await buildConfig(source, { ...compiler, mayRun });
    }
  } catch (error) {
    result = { state: 'broken', problems: [{ cause: messageOf(error) }] };
  }

  // What a file has earned through `--config` is kept apart from what it may do as a project's config.
  const key = `${isOwn ? 'own' : 'project'}-${fingerprint(file)}`;
  const trusted = permits.map(({ build }) => build);
  if (result.state === 'refused') {
    const drawn = firstThatLoads(trusted, compiler);
    return { state: permits.length > 0 ? 'changed' : 'untrusted', drawn, problems: trustProblems };
  }
  if (result.state === 'broken') {
    const lastGood = openRecords(state).get<{ lastGood: string | null }>(key)?.lastGood ?? null;
    return { ...result, drawn: firstThatLoads([lastGood, ...trusted], compiler) };
  }
  const { bundle, evaluated, problems } = result;
  const build = buildName(bundle.code);
  const unsaved = tryTo(() => saveBuild(state, bundle)) ? undefined : bundle.code;
  openRecords(state).set(key, { lastGood: needsGrant ? null : build });
  return { state: 'current', drawn: { build, evaluated, unsaved }, problems };
}
