import type { Theme } from '@statusline-kit/core';
import type { CategoryId, MessagePartId } from './figures';

type Hex = Theme['muted'];
type Part = CategoryId | MessagePartId | 'used';

/** A theme has eight colours. They go to the parts that are most often large, and the next eight are their tints. */
const HUES = 8;
const TINT = 0.5;

const COLORS: Partial<Record<Part, number>> = {
  system_prompt: 0,
  system_tools: 1,
  mcp_tools: 2,
  replies: 3,
  'tool:Bash': 4,
  'tool:Read': 5,
  other: 6,
  messages: 7,
  used: 7,
  memory_files: 8,
  skills: 9,
  mcp_instructions: 10,
  prompts: 11,
  attachments: 12,
  custom_agents: 13,
  'tool:Grep': 13,
  summary: 14,
  images: 15,
  'tool:Agent': 15,
};

/** What other tools get, by their names: the colours of parts that are seldom large, or not there with them. */
const SPARE = [7, 10, 14];

/** A part's colour, which depends on nothing but what it is. */
export function colorOf(part: Part): number {
  const spare = [...part].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % SPARE.length;
  return COLORS[part] ?? SPARE[spare] ?? 0;
}

export function isTint(color: number): boolean {
  return color >= HUES;
}

/** That colour in a theme. `null` is the grey of what is not named. */
export function hexOf(color: number | null, { series, muted }: Theme): Hex {
  if (color === null) return muted;
  const hue = series[(color % HUES) % series.length] ?? muted;
  if (!isTint(color)) return hue;
  const channels = hue.slice(1).match(hue.length > 4 ? /../g : /./g) ?? [];
  const lighter = (digits: string): string =>
    Math.round(255 * TINT + Number.parseInt(digits.padEnd(2, digits), 16) * (1 - TINT)).toString(16);
  return `#${channels.map(lighter).join('')}`;
}
