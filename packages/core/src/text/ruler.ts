import stringWidth from 'string-width';
import { memoize } from './memoize';

/** What is not ASCII, with the character that it may attach to. */
const UNUSUAL_RUN = /[ -~]?[^ -~]+/g;

const graphemes = new Intl.Segmenter();

/** Measures clean text. */
export interface Ruler {
  measure(text: string): number;
  /** The text, ended with `ellipsis` if it is wider than `cells`. No character is split. */
  truncate(text: string, cells: number, ellipsis: string): string;
}

function rulerFor(ambiguousIsNarrow: boolean): Ruler {
  // string-width takes 2 µs a character. Figures change from frame to frame, but the symbols between them do not.
  const widthOfRun = memoize((run: string) => stringWidth(run, { ambiguousIsNarrow }));

  function measure(text: string): number {
    let cells = text.length;
    for (const run of text.match(UNUSUAL_RUN) ?? []) cells += widthOfRun(run) - run.length;
    return cells;
  }

  const cut = memoize(
    (text: string, cells: number, ellipsis: string): string => {
      const mark = measure(ellipsis) < cells || measure(ellipsis) === 1 ? ellipsis : '';
      let room = cells - measure(mark);
      if (room < 0) return '';
      let kept = '';
      for (const { segment } of graphemes.segment(text)) {
        room -= measure(segment);
        if (room < 0) break;
        kept += segment;
      }
      return kept.trimEnd() + mark;
    },
    (text, cells, ellipsis) => `${cells} ${ellipsis} ${text}`,
  );

  return {
    measure,
    truncate: (text, cells, ellipsis) => (measure(text) <= cells ? text : cut(text, cells, ellipsis)),
  };
}

/** By the cells that the terminal gives to an East Asian ambiguous character. */
export const rulers: Readonly<Record<1 | 2, Ruler>> = { 1: rulerFor(true), 2: rulerFor(false) };
