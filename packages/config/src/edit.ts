/** For `statusline edit`: changing a config's text in place, trying it out and saving it. */
export { applyEdit, type Edit } from './edit/apply';
export type { Offer } from './edit/catalog';
export { type Draft, openDraft, type Trial } from './edit/draft';
export { type Entry, Locked, type Outline, outlineOf, type Row, type Written } from './edit/outline';
export type { Destination, Place } from './edit/rows';
export { commonOptionSchemas, optionSchemas, settingSchemas } from './edit/schemas';
export type { Origin, Value } from './edit/syntax/tree';
export type { Path } from './edit/syntax/values';
