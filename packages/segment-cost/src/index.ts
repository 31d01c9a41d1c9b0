export { type CacheOptions, cache } from './cache';
export { type CostOptions, cost, cost as default } from './cost';
export { type LimitsOptions, limits } from './limits/limits';
export { type TodayOptions, today } from './today/today';
export { type TokensOptions, tokens } from './tokens/tokens';
