import { runInThisContext } from 'node:vm';
import { type Config, isFields } from '@statusline-kit/core';
import { HARD_LIMIT_MS, segmentsIn } from '@statusline-kit/core/internal';
import { presets } from '../presets';
import { drawableLines, type EntryProblem } from './lines';
import { type OutsideRequire, requireFrom } from './require';
import { KIT_MODULES, openKit, openRuntime, RUNTIME_MODULE } from './runtime';

export const LOAD_LIMIT_MS = 500;
/** Far more than a terminal can show. */
const MAX_SEGMENTS = 200;

/** A script's time limit covers only what the script itself calls, and it can reach nothing but globals. */
const ENTRY = 'statusline-kit.config';

export interface Evaluated {
  /** Has `lines`, all drawable. Its other keys are as the file gave them. */
  config: Config;
  /** Each concerns one segment, which an error mark has replaced. */
  problems: EntryProblem[];
  /** Set for a config that exports a function. Calls it again, and throws as `Evaluate` does. */
  again?(): Evaluated;
}

/** Runs a build. Throws what the config throws, and when it loops or exports no config. */
export type Evaluate = (code: string, bundle: string) => Evaluated;

type Body = (
  module: { exports: unknown },
  exports: unknown,
  require: OutsideRequire,
  roots: string[],
) => void;

/** Runs a task, and cuts it off at the limit. */
function withinLimit<T>(task: () => T): T {
  Reflect.set(globalThis, Symbol.for(ENTRY), task);
  return runInThisContext(`globalThis[Symbol.for("${ENTRY}")]()`, {
    timeout: LOAD_LIMIT_MS,
    displayErrors: false,
  });
}

function defaultExportOf(exported: unknown): unknown {
  const isModule = isFields(exported) && (exported.__esModule === true || 'default' in exported);
  return isModule ? exported.default : exported;
}

function configOf(config: unknown, problems: EntryProblem[]): Config {
  if (!isFields(config) || 'then' in config) {
    throw new Error('exports no config. End it with: export default defineConfig({ lines: [...] })');
  }
  const given = config.lines ?? (config.extends === undefined ? presets.standard.lines : []);
  if (!Array.isArray(given)) throw new Error('lines must be a list of rows, each a list of segments.');
  const lines = drawableLines(given, problems);
  const count = segmentsIn(lines).length;
  if (count > MAX_SEGMENTS) throw new Error(`lists ${count} segments, and the limit is ${MAX_SEGMENTS}.`);
  return { ...config, lines };
}

export function evaluate(code: string, bundle: string): Evaluated {
  const importProblems: EntryProblem[] = [];
  const roots: string[] = [];
  let isLoading = false;
  // A little longer than the script's own limit, so that it is the one to report.
  const outside = requireFrom(roots, () => (isLoading ? LOAD_LIMIT_MS + 50 : HARD_LIMIT_MS));
  let kit: object | undefined;

  function require(id: string): unknown {
    if (id === RUNTIME_MODULE) return openRuntime(importProblems);
    if (!KIT_MODULES.includes(id)) return outside(id);
    kit ??= openKit();
    return kit;
  }

  function runTopLevel(): unknown {
    // The extra brackets have V8 parse the function once, not twice.
    const script = `((function(module,exports,require,__requireRoots){\n${code}\n}))`;
    const body: Body = runInThisContext(script, { filename: bundle, lineOffset: -1, displayErrors: false });
    const untouched = {};
    const module = { exports: untouched };
    body(module, module.exports, Object.assign(require, { resolve: outside.resolve }), roots);
    const exportsNothing = module.exports === untouched && Object.keys(untouched).length === 0;
    return exportsNothing ? null : defaultExportOf(module.exports);
  }

  function evaluatedFrom(exportOf: () => unknown): Evaluated {
    isLoading = true;
    const evaluated = withinLimit((): Evaluated => {
      const exported = exportOf();
      const isFunction = typeof exported === 'function';
      const given = isFunction ? exported() : exported;
      const problems = [...importProblems];
      const again = isFunction ? () => evaluatedFrom(() => exported) : undefined;
      return { config: configOf(given, problems), problems, again };
    });
    isLoading = false;
    return evaluated;
  }

  return evaluatedFrom(runTopLevel);
}
