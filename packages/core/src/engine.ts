/** What the `statusline` command is built from. Not public: segments import the main entry. */
export type { Env } from './api/context';
export { API_VERSION } from './api/segment';
export { settingsFiles } from './host/host';
export { type ParsedInput, parseInput } from './input/parse';
export { isLight, mix, toRgb } from './look/color';
export { themeNames } from './look/theme-names';
export { themeOf, themes } from './look/themes';
export { containProcess, containRequire } from './runner/containment';
export {
  describeFailure,
  FRAMEWORK,
  messageOf,
  type RecordedError,
  readErrors,
  recordError,
} from './runner/errors';
export { type Frame, finishLoads, type LeftOver, runFrame } from './runner/frame';
export { claimLock, HARD_LIMIT_MS, handOverLock, isHeld, OVERRAN, releaseLock } from './runner/locks';
export { DEFAULT_BUDGET_MS, type Job } from './runner/run';
export { type Slot, segmentsIn, slotsOf } from './runner/slot';
export { parseTerminalOutput } from './segments/terminal-output';
export { openFiles, type Watched } from './state/files';
export { fingerprint } from './state/fingerprint';
export { claudeDir, homeDir, sessionDir, stateDir, under } from './state/paths';
export { isTimeToPrune, prune } from './state/prune';
export { openShelf, type Shelf } from './state/shelf';
export { segmentStore } from './state/store';
export { hasCode, inFolder, tryTo, writeAtomically } from './state/write';
export { clean as cleanText } from './text/clean';
export { measureRow, stripStyling } from './text/painted-row';
export { eventsOf } from './transcript/events';
export { scanTranscript } from './transcript/scan';
