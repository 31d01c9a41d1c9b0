/** What the `statusline` command is built from. Not public: segments import the main entry. */
export type { Env } from './api/context';
export { API_VERSION } from './api/segment';
export type { Outcome, Slot, Status } from './runner/slot';
export { openFiles, type Watched } from './state/files';
export { fingerprint } from './state/fingerprint';
export { claudeDir, homeDir, sessionDir, stateDir } from './state/paths';
export { openShelf, type Shelf } from './state/shelf';
export { segmentStore } from './state/store';
export { hasCode, tryTo, writeAtomically } from './state/write';
