/** For `statusline edit`. */
export { type Draft, openDraft } from './config/draft';
export { readKeys } from './keys';
export { Page } from './page';
export { EditSession } from './session';
export type { Phrase } from './view';
