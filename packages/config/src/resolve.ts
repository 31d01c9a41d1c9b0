import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Config, Files } from '@statusline-kit/core';
import { messageOf } from '@statusline-kit/core/errors';
import { type Env, homeDir, stateDir } from '@statusline-kit/core/state';
import { inFull, noticesOf } from './check/problems';
import { compileConfig } from './compile/compile';
import { type BuildRecord, bundleFile, isFresh, openRecords, recordKey, type Target } from './compile/record';
import { type Evaluated, evaluate } from './evaluate/evaluate';
import { presets } from './presets';
import { configIn, nearestConfig } from './read/search';

export interface ConfigRequest {
  projectDir: string | null;
  /** From `--config`. */
  explicitFile: string | null;
  env: Env;
  /** Every path that the result depends on goes through this. */
  files: Files;
}

export interface ResolvedConfig {
  /** `lines` is always set. */
  config: Config;
  /** Short, for the frame. */
  notices: string[];
  /** Changes with the config. */
  buildId: string;
  /** The config in force and why. The source map of `bundle` is `bundle + '.map'`. */
  origin: { file: string | null; reason: string; bundle: string | null };
  /** In full, each with its file. */
  problems: string[];
  /** A project's config that waits for `statusline trust`. */
  untrusted: string | null;
}

/** A config's record, and what its build gave. */
export interface Loaded {
  record: Pick<BuildRecord, 'state' | 'build' | 'problems'>;
  evaluated: Evaluated | null;
}

function loadCached(record: BuildRecord, state: string): Loaded | null {
  if (record.build === null) return { record, evaluated: null };
  try {
    const bundle = bundleFile(state, record.build);
    return { record, evaluated: evaluate(readFileSync(bundle, 'utf8'), bundle, record) };
  } catch {
    // It loaded when it was built. Compiling finds out what is wrong now, and remembers it.
    return null;
  }
}

/**
 * The host cancels a run after a second, with SIGTERM, and kills it 1.5 s later. A busy machine needs that grace
 * to finish compiling, or else every refresh would start over.
 */
async function despiteCancel<T>(work: () => Promise<T>): Promise<T> {
  let isCancelled = false;
  const putOff = (): void => {
    isCancelled = true;
  };
  process.on('SIGTERM', putOff);
  try {
    return await work();
  } finally {
    // A signal that came during synchronous work is delivered only after a whole turn of the event loop.
    await new Promise((done) => setImmediate(() => setImmediate(done)));
    process.off('SIGTERM', putOff);
    if (isCancelled) process.kill(process.pid, 'SIGTERM');
  }
}

async function load(target: Target, { env, files }: ConfigRequest): Promise<Loaded> {
  try {
    const state = stateDir(env);
    const previous = openRecords(state).get<BuildRecord>(recordKey(target)) ?? null;
    const cached = previous && isFresh(previous, files) && loadCached(previous, state);
    return cached || (await despiteCancel(() => compileConfig(target, previous, { env, files, evaluate })));
  } catch (error) {
    return { record: { state: 'broken', build: null, problems: [messageOf(error)] }, evaluated: null };
  }
}

function builtInDefault(): ResolvedConfig {
  const origin = { file: null, reason: 'the built-in default', bundle: null };
  return { config: presets.standard, notices: [], buildId: 'default', origin, problems: [], untrusted: null };
}

/** The target's build, or else whatever `next` gives, with the target's problems on top. */
async function use(
  target: Target,
  role: string,
  request: ConfigRequest,
  next: () => ResolvedConfig | Promise<ResolvedConfig>,
): Promise<ResolvedConfig> {
  const { file } = target;
  const { record, evaluated } = await load(target, request);
  const { state, build } = record;
  const earlier = state === 'changed' ? 'the last trusted build of ' : 'the last good build of ';
  const reason = state === 'current' ? role : earlier + role;
  const base: ResolvedConfig =
    evaluated && build
      ? {
          config: evaluated.config,
          notices: [],
          buildId: build,
          origin: { file, reason, bundle: bundleFile(stateDir(request.env), build) },
          problems: [],
          untrusted: null,
        }
      : await next();

  const problems = [
    ...new Set([...record.problems, ...((state === 'current' && evaluated?.problems) || [])]),
  ];
  const waitsForTrust = state === 'untrusted' || state === 'changed';
  const hint = `${basename(file)} ${state === 'changed' ? 'has changed' : 'is not trusted'}: run statusline trust`;
  return {
    ...base,
    notices: [...(waitsForTrust ? [hint] : noticesOf(file, problems)), ...base.notices],
    problems: [...problems.map((problem) => inFull(file, problem)), ...base.problems],
    untrusted: waitsForTrust ? file : null,
  };
}

/** The config to draw with: the one named, the nearest, the home one or the default. Never rejects. */
export async function resolveConfig(request: ConfigRequest): Promise<ResolvedConfig> {
  const { explicitFile, projectDir, env, files } = request;
  if (explicitFile !== null) {
    return use(
      { file: resolve(explicitFile), isOwn: true },
      'the file named by --config',
      request,
      builtInDefault,
    );
  }

  const home = resolve(homeDir(env));
  const useHome = (file: string | null): ResolvedConfig | Promise<ResolvedConfig> =>
    file === null ? builtInDefault() : use({ file, isOwn: true }, 'the home config', request, builtInDefault);
  const nearest = projectDir === null ? null : nearestConfig(resolve(projectDir), files);
  if (nearest === null || dirname(nearest) === home) return useHome(nearest ?? configIn(home, files));
  return use({ file: nearest, isOwn: false }, 'the config nearest to the project', request, () =>
    useHome(configIn(home, files)),
  );
}
