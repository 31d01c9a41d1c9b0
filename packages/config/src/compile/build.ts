import { SourceMap } from 'node:module';
import { isFields } from '@statusline-kit/core';
import { hasCode, messageOf, type Problem, segmentsIn } from '@statusline-kit/core/internal';
import { stop } from 'esbuild';
import { checkConfig } from '../check/check';
import { withoutRepeats } from '../check/problems';
import { type Evaluate, type Evaluated, LOAD_LIMIT_MS } from '../evaluate/evaluate';
import { NO_FACTORY } from '../evaluate/runtime';
import type { ConfigSource } from '../read/read';
import { type Bundle, type BundleResult, bundleConfig, placeOf } from './bundle';
import { buildName } from './cache';
import { bundleFile } from './record';
import type { Sources } from './sources';

export interface BuildContext {
  state: string;
  sources: Sources;
  /** The running copy's, so that the config's segments are the ones that will draw. */
  evaluate: Evaluate;
  /** Asked each time that files have been bundled, before any of them runs. */
  mayRun(): boolean;
  /** Leaves esbuild's process running until ours ends, for a caller that builds again and again. */
  keepsBundler?: boolean;
}

export type Build =
  /** Any problems concern single segments. */
  | { state: 'current'; bundle: Bundle; evaluated: Evaluated; problems: Problem[] }
  | { state: 'broken'; problems: Problem[] }
  | { state: 'refused' };

export const TIMED_OUT = `took over ${LOAD_LIMIT_MS} ms to load. Move slow work into a segment's load.`;

/** How esbuild and V8 say that a package's default export is not a function. */
const NO_DEFAULT = /No matching export .*"default"|[._]default\)? is not a function/;

function withCauses(causes: readonly string[]): Problem[] {
  return causes.map((cause) => ({ cause }));
}

/** What a config threw, with the line of its own source if the stack leads there. */
function describeThrow(error: unknown, { map }: Bundle, filename: string, config: string): string {
  if (hasCode(error, 'ERR_SCRIPT_EXECUTION_TIMEOUT')) return TIMED_OUT;
  const frames = String(isFields(error) && error.stack)
    .split(`${filename}:`)
    .slice(1);
  const sourceMap = map === null ? null : new SourceMap(JSON.parse(map));
  for (const frame of frames) {
    const [line = 0, column = 0] = frame.split(':', 2).map((number) => Number.parseInt(number, 10) - 1);
    const entry = sourceMap?.findEntry(line, column);
    if (entry && 'originalSource' in entry && entry.generatedLine === line) {
      return `${placeOf(entry.originalSource, entry.originalLine + 1, config)}: ${messageOf(error)}`;
    }
  }
  return messageOf(error);
}

async function attempt(
  source: ConfigSource,
  excluded: ReadonlyMap<string, string>,
  { state, sources, evaluate, mayRun }: BuildContext,
): Promise<{ build: Build; packages: string[] }> {
  const { bundle, problems, packages }: BundleResult = source.needsBundling
    ? await bundleConfig({ file: source.file, text: source.text, state, sources, excluded })
    : { bundle: { code: source.text, map: null }, problems: [], packages: [] };
  if (!mayRun()) return { build: { state: 'refused' }, packages };
  if (!bundle) return { build: { state: 'broken', problems: withCauses(problems) }, packages };
  const filename = bundleFile(state, buildName(bundle.code));
  try {
    const evaluated = evaluate(bundle.code, filename);
    return { build: { state: 'current', bundle, evaluated, problems: evaluated.problems }, packages };
  } catch (error) {
    const cause = describeThrow(error, bundle, filename, source.file);
    return { build: { state: 'broken', problems: [{ cause }] }, packages };
  }
}

/**
 * A package can fail in many ways: by its syntax, by throwing, by exporting the wrong thing. Whichever it
 * was, it is to blame if the config loads without it and lists it as a segment.
 */
async function withoutBadPackage(source: ConfigSource, context: BuildContext): Promise<Build> {
  const { build, packages } = await attempt(source, new Map(), context);
  if (build.state === 'refused') return build;
  const cause =
    build.state === 'broken'
      ? build.problems[0]?.cause
      : build.evaluated.problems.find(({ isNoSegment }) => isNoSegment)?.cause;
  // Waiting out the limit once for each package would take longer than the host allows a run.
  if (cause === undefined || cause === TIMED_OUT) return build;

  const isWrongExport = build.state === 'current' || NO_DEFAULT.test(cause);
  for (const name of packages.sort()) {
    const problem = `"${name}" ${isWrongExport ? NO_FACTORY : `failed to load: ${cause}`}`;
    const { build: other } = await attempt(source, new Map([[name, problem]]), context);
    if (other.state !== 'current' || other.problems.some((each) => each.cause === cause)) continue;
    if (segmentsIn(other.evaluated.config.lines).some(({ definition }) => definition.name === name))
      return other;
  }
  return build;
}

/** Bundles a config, runs it and checks what it gives. */
export async function buildConfig(source: ConfigSource, context: BuildContext): Promise<Build> {
  const build = await withoutBadPackage(source, context).finally(context.keepsBundler ? null : stop);
  if (build.state === 'refused') return build;
  const faults = build.state === 'current' ? checkConfig(build.evaluated.config, source.isData) : [];
  const problems = withoutRepeats([...withCauses(source.problems), ...build.problems, ...withCauses(faults)]);
  return source.problems.length + faults.length > 0 ? { state: 'broken', problems } : { ...build, problems };
}
