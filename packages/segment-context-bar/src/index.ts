export { context } from './context';
export { contextBar, contextBar as default } from './context-bar';
