import { parse } from 'jsonc-parser';

/** The value of some JSON settings, which may have comments. It is `undefined` when there is none. */
export function parseSettings(text: string | null): unknown {
  return parse(text?.trim() ?? '', [], { allowTrailingComma: true });
}
