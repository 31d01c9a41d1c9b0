import {
  buildNamed,
  type CompileRequest,
  type ConfigRecord,
  type ConfigRequest,
  compileConfig,
  type Evaluate,
  type Evaluated,
  evaluate,
  findConfig,
  loadConfig,
} from '@statusline-kit/config';
import type { Config } from '@statusline-kit/core';
import {
  type Build,
  type Env,
  fingerprint,
  hasChanged,
  openFiles,
  type Problem,
  type Slot,
  slotsOf,
  tryTo,
  type Watched,
  withSystemCase,
} from '@statusline-kit/core/internal';
import type { KnownHost } from '@statusline-kit/hosts';
import { askPrivately } from '../connection';
import { recordFile, withKeptRow } from '../kept';
import type { ClientRequest, Message } from '../protocol';
import { ownerOf } from '../watchdog/faults';
import type { Watchdog } from '../watchdog/watchdog';
import { openEnvironment } from './environment';

/** How often a config's function is called, and a config that failed for an outside reason is looked at. */
const RENEW_MS = 10_000;

export interface ConfigInForce {
  config: Config;
  build: Build;
  rows: Slot[][];
  /** The request's, with whatever the config's top level has set in it. */
  env: Env;
  notices: Problem[];
}

/** Runs a config's code. One whose timers have blocked an engine is refused. */
function runWatched(bundle: string, watchdog: Watchdog, task: () => Evaluated): Evaluated {
  const owner = ownerOf(fingerprint(bundle), 'load');
  if (watchdog.faults().some((fault) => fault.owner === owner))
    throw new Error("a timer or promise of its top level holds up the line. Move it into a segment's load.");
  return watchdog.runTopLevel(owner, task);
}

/** What an engine does for another, so that the compiler's memory and a config's first run leave with it. */
export function compileHere(
  { request, cwd }: Message & { kind: 'compile' },
  watchdog: Watchdog,
): Promise<ConfigRecord> {
  tryTo(() => process.chdir(cwd));
  return compileConfig(request, (code, bundle) => runWatched(bundle, watchdog, () => evaluate(code, bundle)));
}

async function compileApart(request: CompileRequest, cwd: string, watchdog: Watchdog): Promise<ConfigRecord> {
  const answer = await askPrivately(
    { faults: watchdog.faults(), within: watchdog.folder },
    { kind: 'compile', request, cwd },
  );
  if (answer.kind !== 'compiled') throw new Error('the process that compiles it ended');
  return answer.record;
}

/**
 * Gives the function that answers with the config in force. Its top level runs once per change. The answer is `null`
 * when it has changed and the old one's code has run here: only a new engine is rid of its timers and open files.
 */
export function keepConfig(
  watchdog: Watchdog,
  host: KnownHost,
): (request: ClientRequest, projectDir: string | null) => Promise<ConfigInForce | null> {
  const environment = openEnvironment();
  const evaluations = new Map<string, Evaluated>();
  let kept:
    | { inForce: ConfigInForce; key: string; builds: string; watched: Watched; until: number }
    | undefined;

  const evaluateOnce: Evaluate = (code, bundle) => {
    const known = evaluations.get(bundle);
    if (known && !known.again) return known;
    const run = known?.again ?? (() => environment.noteReads(() => evaluate(code, bundle)));
    const evaluated = runWatched(bundle, watchdog, run);
    evaluations.set(bundle, evaluated);
    return evaluated;
  };

  return async ({ config: explicitFile = null, cwd, env }, projectDir) => {
    const key = `${projectDir}\0${explicitFile}\0${cwd}`;
    const change = environment.follow(env);
    if (kept?.key === key && change === 'none' && performance.now() < kept.until && !hasChanged(kept.watched))
      return kept.inForce;

    const watched: Watched = new Map();
    const files = openFiles(watched);
    const compile: ConfigRequest['compile'] = (what) => compileApart(what, cwd, watchdog);
    const request = { projectDir, explicitFile, env: process.env, files, compile, evaluate: evaluateOnce };
    const record = await findConfig(request);
    const builds = record.builds.join();
    if ((kept && kept.builds !== builds) || change === 'read') {
      if (watchdog.hasRunConfigCode()) return null;
      evaluations.clear();
      environment.reset();
    }

    const { notices, buildId, config: own } = await loadConfig(record, request);
    const config = explicitFile === null ? withKeptRow(own, recordFile(host, process.env), files) : own;
    const build = buildNamed(buildId);
    const inForce = {
      config,
      build,
      rows: slotsOf(config, build),
      env: withSystemCase({ ...process.env }),
      notices,
    };
    const followsClock = notices.length > 0 || [...evaluations.values()].some(({ again }) => again);
    kept = { inForce, key, builds, watched, until: followsClock ? performance.now() + RENEW_MS : Infinity };
    return inForce;
  };
}
