/** For the code that starts and ends processes. */
export { hostPid } from '../host/status';
export { isAlive, machineId, startOf } from '../runner/alive';
export { withSystemCase } from '../runner/environment';
export { HARD_LIMIT_MS, killTree } from '../runner/processes';
export { findGitBash, findIn, inShell, searchFolders } from '../runner/programs';
