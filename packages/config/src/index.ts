/** For drawing: the config in force, and the segments that come with the kit. */
export { buildNamed, builtIns } from './built-ins';
export { type Evaluate, type Evaluated, evaluate } from './evaluate/evaluate';
export { placeholdersIn } from './evaluate/runtime';
export { runnableHint } from './hints';
export { type ConfigRequest, type ResolvedConfig, resolveConfig } from './resolve';
