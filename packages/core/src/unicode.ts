import stringWidth from 'string-width';

/**
 * Splits text into the characters a reader sees, each as its length in code units and its width in cells.
 * Loading this takes longer than a whole refresh, so it is a bundle of its own, for text that needs it.
 */
export function measureClusters(text: string, ambiguousWidth: 1 | 2): [length: number, cells: number][] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => [
    segment.length,
    stringWidth(segment, { ambiguousIsNarrow: ambiguousWidth === 1 }),
  ]);
}
