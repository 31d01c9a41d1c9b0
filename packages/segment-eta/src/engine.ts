/** What the `statusline eta` commands are built from. Not public, and no part of a refresh. */
export { type Backtest, backtest, type MethodName } from './backtest/backtest';
export type { Scores } from './backtest/scores';
export { forget, learn, type Source } from './history/learn';
