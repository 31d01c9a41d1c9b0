export { type CacheData, type CacheOptions, cache } from './cache';
export { type CostData, type CostOptions, cost, cost as default } from './cost';
export { type LimitsData, type LimitsOptions, limits } from './limits/limits';
export { type SpeedData, type SpeedOptions, speed } from './speed/speed';
export { type TodayData, type TodayOptions, today } from './today/today';
export { type TokensData, type TokensOptions, tokens } from './tokens/tokens';
