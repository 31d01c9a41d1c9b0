import { fingerprint } from '../state/fingerprint';
import { openMemo } from '../state/memo';
import type { Shelf } from '../state/shelf';
import { measureClusters } from '../unicode';

/** Letters and symbols of one cell that never join a neighbour. Some take two where ambiguous ones are wide. */
const NARROW =
  '\u00a0-\u00ac\u00ae-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u2070-\u20bf' +
  '\u2100-\u2319\u232b-\u23e8\u23ed-\u23ef\u23f1\u23f2\u23f4-\u25fc\u25ff-\u2613\u2690-\u2692\u2699\u26a0' +
  '\u270e-\u2727\u2729-\u274b\u2758-\u2794\u27c0-\u2b1a\ue000-\uf8ff\u{f0000}-\u{ffffd}';
/** Kana, CJK ideographs and Hangul syllables. */
const WIDE = '\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60';

const ASCII = /^[ -~]*$/;
const ALL_NARROW = new RegExp(`^[ -~${NARROW.slice(0, NARROW.indexOf('\u{f0000}'))}]*$`);
/** A run that needs Unicode's tables, with the character it may attach to; or one character that does not. */
const TOKEN = new RegExp(`(.?(?:\u200d.|[^ -~${NARROW}${WIDE}])+)|([${WIDE}])|.`, 'gsu');

const MAX_REMEMBERED_LENGTH = 120;

type Cluster = [length: number, cells: number];

/** Measures clean text. */
export interface Ruler {
  measure(text: string): number;
  /** The text, ended with `ellipsis` if it is wider than `cells`. No character is split. */
  truncate(text: string, cells: number, ellipsis: string): string;
}

/** A ruler that keeps on `shelf` what it had to look up, so that the next refresh need not. */
export function openRuler(ambiguousWidth: 1 | 2, shelf?: Shelf): Ruler & { save(): void } {
  const memo = openMemo<Cluster[]>(
    shelf,
    `widths-${ambiguousWidth}`,
    (run) => run.length <= MAX_REMEMBERED_LENGTH,
  );

  function lookUp(run: string): Cluster[] {
    return memo.recall(fingerprint(run), () => measureClusters(run, ambiguousWidth));
  }

  function clustersOf(text: string): Cluster[] {
    return Array.from(text.matchAll(TOKEN)).flatMap(([token, run, wide]): Cluster[] => {
      if (wide) return [[1, 2]];
      return run || (ambiguousWidth === 2 && token > '~') ? lookUp(token) : [[token.length, 1]];
    });
  }

  function measure(text: string): number {
    if ((ambiguousWidth === 1 ? ALL_NARROW : ASCII).test(text)) return text.length;
    return clustersOf(text).reduce((sum, [, cells]) => sum + cells, 0);
  }

  return {
    measure,
    truncate(text, cells, ellipsis) {
      if (measure(text) <= cells) return text;
      const mark = measure(ellipsis) < cells || measure(ellipsis) === 1 ? ellipsis : '';
      let room = cells - measure(mark);
      if (room < 0) return '';
      let end = 0;
      for (const [length, width] of clustersOf(text)) {
        room -= width;
        if (room < 0) break;
        end += length;
      }
      return text.slice(0, end).trimEnd() + mark;
    },
    save: memo.save,
  };
}
