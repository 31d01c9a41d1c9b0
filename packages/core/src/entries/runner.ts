/** For the code that draws frames: the runtime, and the commands that draw one themselves. */
export { API_VERSION } from '../api/segment';
export { settingsFiles } from '../host/settings-files';
export { type ParsedInput, parseInput } from '../input/parse';
export { openChildren } from '../runner/exec';
export type { Frame } from '../runner/frame';
export { Blocked, type Guard, type Phase } from '../runner/guard';
export { DEFAULT_BUDGET_MS, type FrameRequest } from '../runner/run';
export { openRunner, type Runner, runFrame } from '../runner/runner';
export { type Build, type Slot, segmentsIn, slotsOf } from '../runner/slot';
