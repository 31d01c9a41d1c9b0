import { runInThisContext } from 'node:vm';
import { type Config, isFields } from '@statusline-kit/core';
import { HARD_LIMIT_MS } from '@statusline-kit/core/processes';
import { presets } from '../presets';
import { drawableLines } from './lines';
import { type OutsideRequire, requireFrom } from './require';
import { KIT_MODULES, openKit, openRuntime, RUNTIME_MODULE } from './runtime';

export const LOAD_LIMIT_MS = 500;

/** A script's time limit covers only what the script itself calls, and it can reach nothing but globals. */
const ENTRY = 'statusline-kit.config';

export interface Evaluated {
  /** Has `lines`, all drawable. Its other keys are as the file gave them. */
  config: Config;
  /** Each concerns one segment, which an error mark has replaced. */
  problems: string[];
}

/** Runs a build. Throws what the config throws, and when it loops or exports no config. */
export type Evaluate = (code: string, bundle: string) => Evaluated;

type Body = (
  module: { exports: unknown },
  exports: unknown,
  require: OutsideRequire,
  roots: string[],
) => void;

function configOf(exported: unknown, problems: string[]): Config {
  const isModule = isFields(exported) && (exported.__esModule === true || 'default' in exported);
  const config = isModule ? exported.default : exported;
  if (!isFields(config) || 'then' in config) {
    throw new Error('exports no config. End it with: export default defineConfig({ lines: [...] })');
  }
  const lines = config.lines ?? (config.extends === undefined ? presets.standard.lines : []);
  if (!Array.isArray(lines)) throw new Error('lines must be a list of rows, each a list of segments.');
  return { ...config, lines: drawableLines(lines, problems) };
}

export function evaluate(code: string, bundle: string): Evaluated {
  const problems: string[] = [];
  const roots: string[] = [];
  let isLoading = true;
  // A little longer than the script's own limit, so that it is the one to report.
  const outside = requireFrom(roots, () => (isLoading ? LOAD_LIMIT_MS + 50 : HARD_LIMIT_MS));
  let kit: object | undefined;

  function require(id: string): unknown {
    if (id === RUNTIME_MODULE) return openRuntime(problems);
    if (!KIT_MODULES.includes(id)) return outside(id);
    kit ??= openKit();
    return kit;
  }

  Reflect.set(globalThis, Symbol.for(ENTRY), (body: Body): Config => {
    const untouched = {};
    const module = { exports: untouched };
    body(module, module.exports, Object.assign(require, { resolve: outside.resolve }), roots);
    const exportsNothing = module.exports === untouched && Object.keys(untouched).length === 0;
    return configOf(exportsNothing ? null : module.exports, problems);
  });
  // The extra brackets have V8 parse the function once, not twice.
  const script = `globalThis[Symbol.for("${ENTRY}")]((function(module,exports,require,__requireRoots){\n${code}\n}))`;
  const options = { filename: bundle, lineOffset: -1, timeout: LOAD_LIMIT_MS, displayErrors: false };
  const config: Config = runInThisContext(script, options);
  isLoading = false;
  return { config, problems };
}
