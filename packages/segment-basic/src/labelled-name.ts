import type { Content, View } from '@statusline-kit/core';

const NARROWEST_CELLS = 12;

/** A name that means little alone: after its label, then bare, then cut short. */
export function labelledName(label: string, name: string, { truncate }: View): Content {
  return { forms: [[{ text: `${label} `, role: 'muted' }, name], name, truncate(name, NARROWEST_CELLS)] };
}
