import type { Config } from '@statusline-kit/core';

/** A config's keys laid over another's, with its rows beneath. A key that is `undefined` counts as left out. */
export function extend(base: Config, { extends: _, lines = [], ...keys }: Config): Config {
  const given = Object.entries(keys).filter(([, value]) => value !== undefined);
  const words = base.words && keys.words && { words: { ...base.words, ...keys.words } };
  return { ...base, ...Object.fromEntries(given), ...words, lines: [...(base.lines ?? []), ...lines] };
}
