/** Loading string-width's pattern for emoji takes as long as starting Node three times, so this is a bundle of its own. */
import stringWidth from 'string-width';

const graphemes = new Intl.Segmenter();

export function clusteredWidth(text: string, ambiguousIsNarrow: boolean): number {
  return stringWidth(text, { ambiguousIsNarrow });
}

/** The characters that a reader sees. */
export function clustersOf(text: string): string[] {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}
