/** For the commands that install, list and stop engines. */

export { addressFileOf } from './address';
export { type Engine, listEngines, stopEngines } from './control';
export { keptCommand, RECORD_FORMAT, recordFile, withKeptRow } from './kept';
export { lastInput, latestInput } from './last-input';
export { buildIn } from './protocol';
