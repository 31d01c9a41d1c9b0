/** The slow way to a config, taken once per change. The engine loads this bundle only then. */
import type { Files } from '@statusline-kit/core';
import { messageOf, tryTo } from '@statusline-kit/core/errors';
import { type Env, stateDir } from '@statusline-kit/core/state';
import type { Evaluate, Evaluated } from '../evaluate/evaluate';
import { isDataFile } from '../read/parse';
import { readConfig } from '../read/read';
import type { Loaded } from '../resolve';
import { isPermitted, type Permit, permitsFor } from '../trust/permits';
import { readGrants, trustFile } from '../trust/trust-list';
import { type Build, buildConfig, TIMED_OUT } from './build';
import { buildName, prune, readBuild, saveBuild } from './cache';
import { type BuildRecord, bundleFile, openRecords, recordKey, type Target } from './record';
import { openSources } from './sources';

/** A config can fail for a passing reason that no stamp shows. */
const RETRY_MS = 60_000;
/** The first time that it is too slow, the likelier cause is a busy machine. */
const FIRST_TIMEOUT_RETRY_MS = 5000;

interface CompileContext {
  env: Env;
  files: Files;
  evaluate: Evaluate;
}

/** The first of these saved builds that is intact and still loads. */
function firstThatLoads(
  builds: (string | null)[],
  state: string,
  evaluate: Evaluate,
): { build: string; evaluated: Evaluated } | null {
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

function retryTime(problems: string[], previous: BuildRecord | null): number | null {
  if (problems.length === 0) return null;
  const isFirstTimeout = problems.includes(TIMED_OUT) && !previous?.problems.includes(TIMED_OUT);
  return Date.now() + (isFirstTimeout ? FIRST_TIMEOUT_RETRY_MS : RETRY_MS);
}

/** Compiles a config as far as trust allows, and records the outcome for the refreshes that follow. */
export async function compileConfig(
  target: Target,
  previous: BuildRecord | null,
  { env, files, evaluate }: CompileContext,
): Promise<Loaded> {
  const state = stateDir(env);
  const sources = openSources(files);
  // An upgrade in place changes this file.
  sources.watch(__filename);
  sources.watch(target.file);

  const { isOwn } = target;
  const trustProblems: string[] = [];
  let permits: Permit[] = [];
  if (!isOwn) {
    sources.watch(trustFile(state));
    try {
      permits = permitsFor(target.file, readGrants(state));
    } catch (error) {
      trustProblems.push(messageOf(error));
    }
  }

  let needsGrant = !isOwn && !isDataFile(target.file);
  const mayRun = (): boolean => !needsGrant || isPermitted(permits, sources);
  let result: Build = { state: 'refused' };
  try {
    // Not even the bundler sees a project's code before its files are known to be the trusted ones.
    if (mayRun()) {
      const source = readConfig(target.file, state, sources);
      needsGrant = !isOwn && source.needsTrust;
      if (mayRun()) result = await buildConfig(source, { state, sources, evaluate, mayRun });
    }
  } catch (error) {
    result = { state: 'broken', problems: [messageOf(error)] };
  }

  let lastGood = previous?.lastGood ?? null;
  let drawn: { build: string; evaluated: Evaluated } | null;
  if (result.state === 'current') {
    const { bundle, evaluated } = result;
    tryTo(() => saveBuild(state, bundle));
    drawn = { build: buildName(bundle.code), evaluated };
    lastGood = needsGrant ? null : drawn.build;
  } else {
    const trusted = permits.map(({ build }) => build);
    const earlier = result.state === 'broken' ? [lastGood, ...trusted] : trusted;
    drawn = firstThatLoads(earlier, state, evaluate);
  }
  if (drawn) sources.watch(bundleFile(state, drawn.build));

  const problems = result.state === 'refused' ? trustProblems : result.problems;
  const record: BuildRecord = {
    app: __dirname,
    stamps: sources.stamps(),
    retryAt: retryTime(problems, previous),
    state: result.state !== 'refused' ? result.state : permits.length > 0 ? 'changed' : 'untrusted',
    build: drawn?.build ?? null,
    lastGood,
    problems,
  };
  if (openRecords(state).set(recordKey(target), record)) prune(state);
  return { record, evaluated: drawn?.evaluated ?? null };
}
