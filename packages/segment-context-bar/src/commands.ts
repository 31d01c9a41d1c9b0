/** For the `statusline context` command. */
export { type Inspection, inspectSession, type ReportData } from './inspect';
