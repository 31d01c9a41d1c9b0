/** For `statusline import`. */

export { type Conversion, convert } from './convert';
export type { DataConfig, Entry, Outcome } from './entry';
export { readSettings, settingsFile } from './read';
