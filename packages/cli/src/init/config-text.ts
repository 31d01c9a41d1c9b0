import { presets } from '@statusline-kit/config/kit';
import type { Segment } from '@statusline-kit/core';
import { factoryName } from '../factory-name';
import type { Choices } from './choices';

const LINE_WIDTH = 100;

function callOf(segment: Segment): string {
  const options = Object.entries(segment.given).map(
    ([key, value]) => `${key}: ${JSON.stringify(value).replaceAll('"', "'")}`,
  );
  return `${factoryName(segment.definition.name)}(${options.length > 0 ? `{ ${options.join(', ')} }` : ''})`;
}

/** A list between `open` and `close`: on one line if it fits, or else filling indented lines. */
function listOf(open: string, items: readonly string[], close: string, indent = ''): string {
  const inOneLine = indent + open + items.join(', ') + close;
  if (inOneLine.length <= LINE_WIDTH) return inOneLine;
  const rows = `${items.join(', ')},`.match(/\S.{0,90},/g) ?? [];
  return [open.trim(), ...rows.map((row) => `  ${row}`), close.trim()].map((row) => indent + row).join('\n');
}

/** A `statusline.config.ts` with the preset's rows written out, so that they are there to be edited. */
export function configText({ preset, theme, style, glyphs }: Choices, firstLine: string): string {
  const { lines } = presets[preset];
  const names = new Set([
    ...lines.flat().map(({ definition }) => factoryName(definition.name)),
    'defineConfig',
  ]);
  return [
    firstLine,
    listOf('import { ', [...names].sort(), " } from 'statusline-kit';"),
    '',
    '// Run `statusline preview --watch` to see each change as you save it.',
    'export default defineConfig({',
    `  theme: '${theme}',`,
    `  style: '${style}',`,
    `  glyphs: '${glyphs}',`,
    '  lines: [',
    ...lines.map((row) => listOf('[', row.map(callOf), '],', '    ')),
    '  ],',
    '});',
    '',
  ].join('\n');
}
