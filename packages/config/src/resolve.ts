import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Config, Files } from '@statusline-kit/core';
import { messageOf } from '@statusline-kit/core/errors';
import { type Env, stateDir } from '@statusline-kit/core/state';
import { inFull, noticesOf } from './check/problems';
import { compileConfig } from './compile/compile';
import { type BuildRecord, bundleFile, isFresh, openRecords, recordKey, type Target } from './compile/record';
import { type Evaluate, type Evaluated, evaluate as evaluatePlainly } from './evaluate/evaluate';
import { extend } from './extend';
import { runnableHint } from './hints';
import { presets } from './presets';
import { homeConfig, isHomeConfig, nearestConfig } from './read/search';

export interface ConfigRequest {
  projectDir: string | null;
  /** From `--config`. */
  explicitFile: string | null;
  env: Env;
  /** Every path that the result depends on goes through this. */
  files: Files;
  /** Stands in for the plain running of a build. */
  evaluate?: Evaluate;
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

function loadCached(record: BuildRecord, state: string, evaluate: Evaluate): Loaded | null {
  if (record.build === null) return { record, evaluated: null };
  try {
    const bundle = bundleFile(state, record.build);
    return { record, evaluated: evaluate(readFileSync(bundle, 'utf8'), bundle) };
  } catch {
    // It loaded when it was built. Compiling finds out what is wrong now, and remembers it.
    return null;
  }
}

async function load(
  target: Target,
  { env, files, evaluate = evaluatePlainly }: ConfigRequest,
): Promise<Loaded> {
  try {
    const state = stateDir(env);
    const previous = openRecords(state).get<BuildRecord>(recordKey(target)) ?? null;
    const cached = previous && isFresh(previous, files) && loadCached(previous, state, evaluate);
    return cached || (await compileConfig(target, previous, { env, files, evaluate }));
  } catch (error) {
    return { record: { state: 'broken', build: null, problems: [messageOf(error)] }, evaluated: null };
  }
}

function builtInDefault(): ResolvedConfig {
  const origin = { file: null, reason: 'the built-in default', bundle: null };
  return { config: presets.standard, notices: [], buildId: 'default', origin, problems: [], untrusted: null };
}

/** What a config is laid over, or gives way to. */
type Next = () => ResolvedConfig | Promise<ResolvedConfig>;

const NOTHING_TO_EXTEND = `"extends" is for a project's config, and this is the home config. Remove it.`;

/** `own` over the home config. It changes when either does. */
function extending(own: ResolvedConfig, home: ResolvedConfig): ResolvedConfig {
  return {
    ...home,
    config: extend(home.config, own.config),
    buildId: `${own.buildId}-${home.buildId}`,
    origin: { ...own.origin, reason: `${own.origin.reason}, added to ${home.origin.reason}` },
  };
}

/** The target's build, or else what `otherwise` gives, with the target's problems on top. */
async function use(
  target: Target,
  role: string,
  request: ConfigRequest,
  { otherwise, home }: { otherwise: Next; home: Next | null },
): Promise<ResolvedConfig> {
  const { file } = target;
  const { record, evaluated } = await load(target, request);
  const { state, build } = record;
  const problems = new Set([...record.problems, ...((state === 'current' && evaluated?.problems) || [])]);

  let base: ResolvedConfig;
  if (evaluated && build) {
    const earlier = state === 'changed' ? 'the last trusted build of ' : 'the last good build of ';
    const reason = state === 'current' ? role : earlier + role;
    const origin = { file, reason, bundle: bundleFile(stateDir(request.env), build) };
    base = { config: evaluated.config, notices: [], buildId: build, origin, problems: [], untrusted: null };
    if (evaluated.config.extends && home) base = extending(base, await home());
    else if (evaluated.config.extends) problems.add(NOTHING_TO_EXTEND);
  } else {
    base = await otherwise();
  }

  const waitsForTrust = state === 'untrusted' || state === 'changed';
  const hint = `${basename(file)} ${state === 'changed' ? 'has changed' : 'is not trusted'}: run statusline trust`;
  return {
    ...base,
    notices: [...(waitsForTrust ? [hint] : noticesOf(file, [...problems])), ...base.notices],
    problems: [...[...problems].map((problem) => inFull(file, problem)), ...base.problems],
    untrusted: waitsForTrust ? file : null,
  };
}

function choose(request: ConfigRequest): ResolvedConfig | Promise<ResolvedConfig> {
  const { explicitFile, projectDir, env, files } = request;
  const home: Next = () => {
    const file = homeConfig(env, files);
    if (file === null) return builtInDefault();
    return use({ file, isOwn: true }, 'the home config', request, { otherwise: builtInDefault, home: null });
  };

  if (explicitFile !== null) {
    const file = resolve(explicitFile);
    const isHome = isHomeConfig(file, env) && file === homeConfig(env, files);
    const next = { otherwise: builtInDefault, home: isHome ? null : home };
    return use({ file, isOwn: true }, 'the file named by --config', request, next);
  }
  const file = projectDir === null ? null : nearestConfig(resolve(projectDir), files);
  if (file === null || isHomeConfig(file, env)) return home();
  return use({ file, isOwn: false }, 'the config nearest to the project', request, { otherwise: home, home });
}

/** The config to draw with: the one named, the nearest, the home one or the default. Never rejects. */
export async function resolveConfig(request: ConfigRequest): Promise<ResolvedConfig> {
  const resolved = await choose(request);
  const runnable = (message: string): string => runnableHint(message, request.env, request.files);
  return { ...resolved, notices: resolved.notices.map(runnable), problems: resolved.problems.map(runnable) };
}
