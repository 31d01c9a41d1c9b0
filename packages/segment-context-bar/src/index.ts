export { contextBar, contextBar as default } from './context-bar';
export type { ContextBarOptions } from './options';
