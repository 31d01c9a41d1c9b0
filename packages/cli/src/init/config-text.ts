import { presets } from '@statusline-kit/config/kit';
import { printConfig } from '@statusline-kit/config/manage';
import type { Choices } from './choices';

const HINT = 'Run `statusline preview --watch` to see each change as you save it.';

/** A `statusline.config.ts` with the preset's rows written out, so that they are there to be edited. */
export function configText({ preset, theme, style, glyphs }: Choices, typesLine: string): string {
  const lines = presets[preset].lines.map((row) =>
    row.map(({ definition, given }) => ({ use: definition.name, ...given })),
  );
  return printConfig({ theme, style, glyphs, lines }, 'statusline.config.ts', { comment: HINT, typesLine });
}
