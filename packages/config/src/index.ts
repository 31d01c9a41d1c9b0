/** For drawing: the config in force, and the segments that come with the kit. */
export { buildNamed, builtIns } from './built-ins';
export { compileConfig } from './compile/compile';
export type { ConfigRecord } from './compile/record';
export { type Evaluate, type Evaluated, evaluate } from './evaluate/evaluate';
export { placeholdersIn } from './evaluate/runtime';
export { runnableHint } from './hints';
export { type CompileRequest, type ConfigRequest, findConfig, loadConfig, type ResolvedConfig } from './load';
