/** For the code that starts and ends processes. */
export { hostPid } from '../host/status';
export { HARD_LIMIT_MS, isAlive, killTree } from '../runner/processes';
