import { stripEscapes } from './clean';
import { rulers } from './ruler';

/** A painted row as its text alone. The blank Braille cell that guards an indent becomes the space it stands for. */
export function stripStyling(row: string): string {
  return stripEscapes(row).replace(/^\u2800/, ' ');
}

/** The cells that a painted row takes on screen. */
export function measureRow(row: string): number {
  return rulers[1].measure(stripStyling(row));
}
