export { type CacheData, cache } from './cache';
export { type CostData, cost, cost as default } from './cost';
export { type LimitsData, limits } from './limits/limits';
export { type SpeedData, speed } from './speed/speed';
export { type TodayData, today } from './today/today';
export { type TokensData, tokens } from './tokens/tokens';
