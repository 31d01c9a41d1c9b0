export { type ContextData, type ContextOptions, context } from './context';
export { contextBar, contextBar as default } from './context-bar';
export type { ContextBarOptions } from './options';
export type { Figures as ContextBarData } from './portable/figures';
