/** For the `statusline context` command, and for the plugin's words. */
export { inspectSession, type Stores } from './inspect';
export { REPORT_NAME, REPORT_WORDS, type ReportWords } from './portable/words';
