/** The quick way to the config in force: the record of its last compilation, and the builds that it names. */
import { resolve } from 'node:path';
import type { Config, Files } from '@statusline-kit/core';
import { type Env, fingerprint, messageOf } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import {
  bundleFile,
  type ConfigRecord,
  codeOf,
  DEFAULT_BUILD,
  defaultRecord,
  isFresh,
  openRecords,
} from './compile/record';
import type { Evaluate } from './evaluate/evaluate';
import { extend } from './extend';
import { runnableHint } from './hints';
import { presets } from './presets';
import { candidatesIn, homePlaces, placesFrom } from './read/places';

/** A config that is saved while it is compiled is compiled again, this many times at most. */
const MAX_COMPILATIONS = 3;

export interface CompileRequest {
  projectDir: string | null;
  /** From `--config`. */
  explicitFile: string | null;
  env: Env;
}

export interface ConfigRequest extends CompileRequest {
  /** Every path that the result depends on goes through this. */
  files: Files;
  compile(request: CompileRequest): Promise<ConfigRecord>;
  evaluate: Evaluate;
}

export interface ResolvedConfig extends Pick<ConfigRecord, 'origin' | 'notices' | 'problems' | 'untrusted'> {
  /** `lines` is always set. */
  config: Config;
  /** Changes with the config. */
  buildId: string;
}

/** Projects that see the same configs share a record. `null` when there is no config to find. */
export function recordKey({ projectDir, explicitFile, env }: CompileRequest, files: Files): string | null {
  const named = explicitFile === null ? [] : [`--config ${resolve(explicitFile)}`];
  const places = explicitFile === null && projectDir !== null ? placesFrom(resolve(projectDir)) : [];
  const home = candidatesIn(homePlaces(env), files);
  const nearby = candidatesIn(places, files);
  const found = [...named, ...nearby, '', ...home];
  return found.length === 1 ? null : `record-${fingerprint(found.join('\0'))}`;
}

/** What is drawn when the compiler itself has failed. */
function failedRecord(error: unknown): ConfigRecord {
  const cause = `the config could not be loaded: ${messageOf(error)}`;
  return { ...defaultRecord(), notices: [{ cause }], problems: [cause] };
}

async function compiled({
  compile,
  files,
  projectDir,
  explicitFile,
  env,
}: ConfigRequest): Promise<ConfigRecord> {
  for (let count = 1; ; count++) {
    const record = await compile({ projectDir, explicitFile, env }).catch(failedRecord);
    if (isFresh(record, files) || count === MAX_COMPILATIONS) return record;
  }
}

/** Says which config is in force, and runs none of it unless it has to be compiled. */
export async function findConfig(request: ConfigRequest): Promise<ConfigRecord> {
  const key = recordKey(request, request.files);
  if (key === null) return defaultRecord();
  const saved = openRecords(stateDir(request.env)).get<ConfigRecord>(key);
  return saved && isFresh(saved, request.files) ? saved : compiled(request);
}

function evaluated(record: ConfigRecord, { env, files, evaluate }: ConfigRequest): ResolvedConfig {
  const state = stateDir(env);
  const configOf = (build: string): Config =>
    build === DEFAULT_BUILD
      ? presets.standard
      : evaluate(codeOf(record, state, build), bundleFile(state, build)).config;
  const runnable = (message: string): string => runnableHint(message, env, files);
  return {
    config: record.builds.map(configOf).reduceRight((under, over) => extend(under, over)),
    buildId: record.builds.join('-'),
    origin: record.origin,
    notices: record.notices.map(({ cause, command, others }) => ({
      cause: runnable(cause),
      command: command && runnable(command),
      others,
    })),
    problems: record.problems.map(runnable),
    untrusted: record.untrusted,
  };
}

/** Runs the builds that a record names. Never rejects. */
export async function loadConfig(record: ConfigRecord, request: ConfigRequest): Promise<ResolvedConfig> {
  try {
    return evaluated(record, request);
  } catch {
    // They loaded when they were built. Compiling finds out what is wrong now, and remembers it.
    return compiled(request)
      .then((again) => evaluated(again, request))
      .catch((error) => evaluated(failedRecord(error), request));
  }
}
