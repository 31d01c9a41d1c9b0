import type { Fields } from '@statusline-kit/core';
import { toJsonSchemas } from '../check/json-schema';
import { COMMON_OPTIONS, SETTINGS } from '../check/schema';

export { optionSchemas } from '../check/schema';

/** JSON Schema for each option that every segment takes. */
export function commonOptionSchemas(): Record<string, Fields> {
  return toJsonSchemas(COMMON_OPTIONS);
}

/** JSON Schema for each key of a config but `lines`. The home config has nothing to extend. */
export function settingSchemas(isHome: boolean): Record<string, Fields> {
  const { extends: _, ...ofEveryConfig } = SETTINGS;
  return toJsonSchemas(isHome ? ofEveryConfig : SETTINGS);
}
