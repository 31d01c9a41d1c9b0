/** For the commands that a person types. No refresh loads this. */
export { LEARN_FROM_MS, learnHours } from './limits/hours';
export { KEEP_MS } from './today/archive';
export { startOfDay } from './today/calendar';
export { checkLedger } from './today/check';
export { openCounters, spendingSince } from './today/history';
export { type Accuracy, type Spending, totalOf } from './today/spending';
export { keyOf, LOST_BEFORE_KEY } from './today/stored';
export { DAY_MS } from './today/tally';
export type { Claim } from './today/unseen';
