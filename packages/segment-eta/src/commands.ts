/** What the `statusline eta` commands are built from. Not public, and no part of a refresh. */
export {
  type Backtest,
  backtest,
  type JobMethodName,
  type MethodName,
  MIN_HISTORY_TURNS,
  MIN_REPLAYED_TURNS,
} from './backtest/backtest';
export { GLANCE_S } from './backtest/glances';
export type { Scores } from './backtest/scores';
export { hasLearned, type Learned, learn, type Source } from './history/learn';
export { JOBS, TURNS } from './history/log';
export type { Counts } from './history/summarize';
export { countLostTurns, forget, isNewerKey, isSoundEntry } from './history/upkeep';
