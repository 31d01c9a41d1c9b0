/** For the code that draws frames: the runtime, and the commands that draw one themselves. */
export { API_VERSION } from '../api/segment';
export { settingsFiles } from '../host/host';
export { type ParsedInput, parseInput } from '../input/parse';
export { containProcess, containRequire } from '../runner/containment';
export { type Frame, finishLoads, type LeftOver, runFrame } from '../runner/frame';
export { claimLock, HARD_LIMIT_MS, handOverLock, isHeld, OVERRAN, releaseLock } from '../runner/locks';
export { DEFAULT_BUDGET_MS, type Job } from '../runner/run';
export { type Slot, segmentsIn, slotsOf } from '../runner/slot';
