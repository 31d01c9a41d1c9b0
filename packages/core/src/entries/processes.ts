/** For the code that starts and ends processes. */
export { hostPid } from '../host/status';
export { withSystemCase } from '../runner/environment';
export { HARD_LIMIT_MS, isAlive, killTree } from '../runner/processes';
export { findIn, inShell, searchFolders } from '../runner/programs';
