/** For the other packages of statusline-kit, and never for a segment. Any version may change it. */

export type { Env } from './api/context';
export { mergeFields } from './api/fields';
export { API_VERSION } from './api/segment';
export type { EventDetail, EventOf, Signal, TodoStatus } from './api/transcript';
export type { HostAdapter, HostSources, HostWindow, ParsedInput, TranscriptFormat } from './host';
export { readContent } from './layout/content';
export { formatProblems } from './layout/format';
export { describeProblem, type Problem } from './layout/problem';
export { colorNames, isLight, mix, toRgb } from './look/color';
export { glyphSets } from './look/glyphs';
export { themeNames, themeOf, themes } from './look/themes';
export { isAlive, machineId, startOf, terminalOf } from './runner/alive';
export { withSystemCase } from './runner/environment';
export {
  describeFailure,
  FRAMEWORK,
  messageOf,
  type RecordedError,
  readErrors,
  recordError,
} from './runner/errors';
export { openChildren } from './runner/exec';
export type { Frame } from './runner/frame';
export { Blocked, type Guard, type Phase } from './runner/guard';
export { HARD_LIMIT_MS, killTree } from './runner/processes';
export { findIn, isThere, type Launch, searchFolders } from './runner/programs';
export { oneAtATime } from './runner/queue';
export type { Moment } from './runner/reads';
export { DEFAULT_BUDGET_MS, type FrameRequest, type RunnerOptions } from './runner/run';
export { newSharedCaches, openRunner, type Runner } from './runner/runner';
export { type Build, type Slot, type Status, segmentsIn, slotsOf, wordsOf } from './runner/slot';
export { targetOf } from './session/calls';
export { captionOf } from './session/caption';
export { NOT_FOUND } from './session/jobs';
export { isFinished, shortened } from './session/tasks';
export { hasCode, pause, tryTo } from './state/attempt';
export type { Derive } from './state/derive';
export { type DiskCache, isDiskCacheFile, openDiskCache } from './state/disk-cache';
export { hasChanged, MISSING, openFiles, versionOf, type Watched } from './state/files';
export { fingerprint } from './state/fingerprint';
export { withLock } from './state/lock';
export { fileName, homeDir, sessionDir, under } from './state/paths';
export { isWritable, replaceFile } from './state/replace';
export { segmentStore, sessionStore } from './state/store';
export { copyPath, movePath, patience, removePath } from './state/tree';
export { inFolder, makeFolder, writeAtomically } from './state/write';
export { cleanText, controlsIn, stripEscapes } from './text/clean';
export { durationIn, usd } from './text/format';
export { memoize } from './text/memoize';
export { measureRow, stripStyling } from './text/painted-row';
export { textOf } from './text/pieces';
export { rulers } from './text/ruler';
export { LINE_WORDS, type LineWords, wordsOver } from './text/words';
export { readEnd } from './transcript/file';
export { parseLine } from './transcript/lines';
export { scanTranscript } from './transcript/scan';
