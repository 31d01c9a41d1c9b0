/** For publishing and listing open windows. It loads nothing slow, since a status bar runs it every few seconds. */
export { statusFile } from '../host/status';
export { clean as cleanText } from '../text/clean';
export { durationIn, usd } from '../text/format';
export { memoize } from '../text/memoize';
export { wordsIn } from '../text/words';
export { labelOf } from '../windows/label';
export { listWindows } from '../windows/list';
export { pruneRecords, RENEW_RECORD_MS, readRecord, saveRecord, type WindowRecord } from '../windows/record';
