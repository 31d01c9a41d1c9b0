/** For drawing: the config in force, and the segments that come with the kit. */
export { builtIns } from './built-ins';
export { type ResolvedConfig, resolveConfig } from './resolve';
