/** For the `statusline context` command. */
export { inspectSession } from './inspect';
