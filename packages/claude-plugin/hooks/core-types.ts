// The plugin has no packages. In its copy of a module, a type of `@statusline-kit/core` comes from here.
export type * from '../../core/src/api/context-change';
export type * from '../../core/src/api/theme';
export type * from '../../core/src/api/transcript';
