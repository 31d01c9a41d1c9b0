/** For reading and writing what statusline-kit stores, and finding where that is. */
export type { Env } from '../api/context';
export { type Checkout, checkoutOf } from '../host/checkout';
export { hasChanged, openFiles, type Watched } from '../state/files';
export { fingerprint } from '../state/fingerprint';
export { withLock } from '../state/lock';
export { claudeDir, fileName, homeDir, sessionDir, stateDir, under } from '../state/paths';
export { isTimeToPrune, prune } from '../state/prune';
export { isWritable, replaceFile } from '../state/replace';
export { openShelf, type Shelf } from '../state/shelf';
export { segmentStore, sessionStore } from '../state/store';
export { copyPath, movePath, removePath } from '../state/tree';
export { inFolder, makeFolder, writeAtomically } from '../state/write';
