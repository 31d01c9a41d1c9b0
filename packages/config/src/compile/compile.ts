/** The slow way to the config in force, taken once per change. An engine has it done in a process that exits. */
import { basename, resolve } from 'node:path';
import { openFiles, type Problem } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import { inFull, noticesOf } from '../check/problems';
import type { Evaluate } from '../evaluate/evaluate';
import { type CompileRequest, recordKey } from '../load';
import { homeConfig, isHomeConfig, nearestConfig } from '../read/search';
import { TIMED_OUT } from './build';
import { prune } from './cache';
import { bundleFile, type ConfigRecord, defaultRecord, openRecords } from './record';
import { openSources } from './sources';
import { compileTarget, type Target } from './target';

/** A config can fail for a passing reason that no stamp shows. */
const RETRY_MS = 60_000;
/** The first time that it is too slow, the likelier cause is a busy machine. */
const FIRST_TIMEOUT_RETRY_MS = 5000;

const NOTHING_TO_EXTEND = `"extends" is for a project's config, and this is the home config. Remove it.`;

/** What a config is laid over, or gives way to. */
type Next = () => ConfigRecord | Promise<ConfigRecord>;

interface Choice extends Target {
  role: string;
  otherwise: Next;
  home: Next | null;
}

/** The chosen config's build, or else what `otherwise` gives, with its problems on top. */
async function use(choice: Choice, request: CompileRequest, evaluate: Evaluate): Promise<ConfigRecord> {
  const { file, role, otherwise, home } = choice;
  const folder = stateDir(request.env);
  const sources = openSources();
  // An upgrade in place changes this file.
  sources.watch(__filename);
  const { state, drawn, problems } = await compileTarget(choice, { state: folder, sources, evaluate });

  let base: ConfigRecord;
  if (drawn) {
    const { build, evaluated, unsaved } = drawn;
    sources.watch(bundleFile(folder, build));
    if (evaluated.config.extends && !home) problems.push({ cause: NOTHING_TO_EXTEND });
    const under = evaluated.config.extends && home ? await home() : null;
    const earlier = state === 'changed' ? 'the last trusted build of ' : 'the last good build of ';
    const reason =
      (state === 'current' ? role : earlier + role) + (under ? `, added to ${under.origin.reason}` : '');
    base = {
      ...(under ?? defaultRecord()),
      builds: [build, ...(under?.builds ?? [])],
      unsaved: { ...under?.unsaved, ...(unsaved && { [build]: unsaved }) },
      origin: { file, reason },
    };
  } else {
    base = await otherwise();
  }

  const waitsForTrust = state === 'untrusted' || state === 'changed';
  const cause = `${basename(file)} ${state === 'changed' ? 'has changed' : 'is not trusted'}`;
  const notices: Problem[] = waitsForTrust
    ? [{ cause, command: 'statusline trust' }]
    : noticesOf(file, problems);
  return {
    ...base,
    stamps: [...sources.stamps(), ...base.stamps],
    notices: [...notices, ...base.notices],
    problems: [...problems.map((problem) => inFull(file, problem)), ...base.problems],
    untrusted: waitsForTrust ? file : null,
  };
}

/** The config named, the nearest, the home one or the default. */
function choose(request: CompileRequest, evaluate: Evaluate): ReturnType<Next> {
  const { explicitFile, projectDir, env } = request;
  const home: Next = () => {
    const file = homeConfig(env);
    if (file === null) return defaultRecord();
    return use(
      { file, isOwn: true, role: 'the home config', otherwise: defaultRecord, home: null },
      request,
      evaluate,
    );
  };

  if (explicitFile !== null) {
    const file = resolve(explicitFile);
    const isHome = isHomeConfig(file, env) && file === homeConfig(env);
    const role = 'the file named by --config';
    return use(
      { file, isOwn: true, role, otherwise: defaultRecord, home: isHome ? null : home },
      request,
      evaluate,
    );
  }
  const file = projectDir === null ? null : nearestConfig(resolve(projectDir));
  if (file === null || isHomeConfig(file, env)) return home();
  const role = 'the config nearest to the project';
  return use({ file, isOwn: false, role, otherwise: home, home }, request, evaluate);
}

function retryTime(record: ConfigRecord, previous: ConfigRecord | undefined): number | null {
  if (record.problems.length === 0) return null;
  const timedOut = (each?: ConfigRecord): boolean => each?.problems.join().includes(TIMED_OUT) ?? false;
  return Date.now() + (timedOut(record) && !timedOut(previous) ? FIRST_TIMEOUT_RETRY_MS : RETRY_MS);
}

/** Finds and compiles the config in force, and records the outcome for the refreshes that follow. */
export async function compileConfig(request: CompileRequest, evaluate: Evaluate): Promise<ConfigRecord> {
  const state = stateDir(request.env);
  const key = recordKey(request, openFiles());
  const record = await choose(request, evaluate);
  if (key === null) return record;
  record.retryAt = retryTime(record, openRecords(state).get(key));
  if (openRecords(state).set(key, record)) prune(state);
  return record;
}
