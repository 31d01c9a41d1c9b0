/** For the `statusline context` command. */
export { inspectSession } from './inspect';
export type { ReportWords } from './portable/words';
