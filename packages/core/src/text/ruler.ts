import { eastAsianWidth } from 'get-east-asian-width';
import { clusteredWidth, clustersOf } from './clusters';
import { memoize } from './memoize';

/** What is not ASCII, with the character that it may attach to. */
const UNUSUAL_RUN = /[ -~]?[^ -~]+/g;

/** Latin, punctuation, symbols, kana, ideographs, Hangul syllables and font icons: each stands alone, and joins nothing. */
const SEPARATE =
  /^[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u2bff\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\ue000-\uf8ff\uff01-\uff60]*$/;

/** Measures clean text. */
export interface Ruler {
  measure(text: string): number;
  /** The text, ended with `ellipsis` if it is wider than `cells`. No character is split. */
  truncate(text: string, cells: number, ellipsis: string): string;
}

function rulerFor(ambiguousIsNarrow: boolean): Ruler {
  const widthOfOne = (character: string): number =>
    eastAsianWidth(character.charCodeAt(0), { ambiguousAsWide: !ambiguousIsNarrow });
  // Figures change from frame to frame, but the symbols between them do not.
  const widthOfRun = memoize((run: string) =>
    SEPARATE.test(run)
      ? [...run].reduce((cells, character) => cells + widthOfOne(character), 0)
      : clusteredWidth(run, ambiguousIsNarrow),
  );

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
      for (const segment of SEPARATE.test(text) ? text : clustersOf(text)) {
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
