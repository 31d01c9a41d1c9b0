import { cleanText, measureRow } from '@statusline-kit/core/internal';
import type { Edit } from './config/apply';
import type { Key } from './keys';

export type Tone = 'strong' | 'faint' | 'accent' | 'selected' | 'held' | 'good' | 'warning';

export interface Phrase {
  text: string;
  tone?: Tone;
  /** A colour to show, as Ink names it. */
  color?: string;
}

export type Line = readonly Phrase[];

/** What a screen shows below the status line. */
export interface View {
  title: Line;
  body: readonly Line[];
  /** The line of the body that must stay in sight. */
  focus: number;
  /** About what is selected. A message takes its place. */
  notes: readonly Line[];
  keys: readonly (readonly [key: string, action: string])[];
}

export interface Screen {
  view(width: number): View;
  /** Gives `false` for a key that is not its own, which is then one of the editor's. */
  press(key: Key): unknown;
  /** What Enter would do, which the status line shows beforehand. */
  tentative?(): Edit | null;
  /** While it is open, the config cannot be saved or undone. */
  isModal?: boolean;
}

/** Text cut or padded to a width. */
export function fitted(given: string, width: number): string {
  const text = cleanText(given);
  if (measureRow(text) <= width) return text + ' '.repeat(width - measureRow(text));
  let kept = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (measureRow(kept + segment) >= width) break;
    kept += segment;
  }
  return fitted(`${kept}…`, Math.max(1, width));
}

/** Selection shows by a mark as well as by colour, which a terminal may lack. */
export function pointer(isSelected: boolean): Phrase {
  return { text: isSelected ? '❯ ' : '  ', tone: 'accent' };
}

/** The position in a list after a key, or `null` if the key does not move in lists. */
export function stepped({ name }: Key, position: number, length: number): number | null {
  if (length === 0) return null;
  if (name === 'up') return (position + length - 1) % length;
  if (name === 'down') return (position + 1) % length;
  if (name === 'pageup') return Math.max(0, position - 10);
  return name === 'pagedown' ? Math.min(length - 1, position + 10) : null;
}
