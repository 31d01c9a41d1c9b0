import { COMMON_OPTIONS, SETTINGS, toJsonSchemas } from '@statusline-kit/config/manage';
import type { Fields } from '@statusline-kit/core';

export { optionSchemas } from '@statusline-kit/config/manage';

/** JSON Schema for each option that every segment takes. */
export function commonOptionSchemas(): Record<string, Fields> {
  return toJsonSchemas(COMMON_OPTIONS);
}

/** JSON Schema for each key of a config but `lines` and `words`. The home config has nothing to extend. */
export function settingSchemas(isHome: boolean): Record<string, Fields> {
  const { words: _words, ...editable } = SETTINGS;
  const { extends: _extends, ...ofEveryConfig } = editable;
  return toJsonSchemas(isHome ? ofEveryConfig : editable);
}
