/** For the code that starts and ends processes. */
export { HARD_LIMIT_MS, killTree } from '../runner/processes';
