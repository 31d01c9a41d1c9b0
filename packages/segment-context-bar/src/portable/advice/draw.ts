import { muted, type Pen, type Piece, plain } from '../pen';
import type { ReportWords } from '../words';
import type { Advice } from './offer';

/** For `~123k` and a gap. A narrow pane has the amount in front of the text, with no column for it. */
const AMOUNT_CELLS = 7;
const MIN_COLUMN_WIDTH = 50;

/** A row may end after a space, and between Chinese or Japanese characters, but not before their punctuation. */
const WORD = /(?:[\p{sc=Han}\u3040-\u30ff][、。，：）ー]*|[^ \p{sc=Han}\u3040-\u30ff]+) */gu;

/** The whole text, in rows of at most `cells`. */
function wrap(text: string, cells: number, pen: Pen): string[] {
  const fits = (row: string): boolean => pen.measure(row.trimEnd()) <= cells;
  const rows: string[] = [];
  for (const part of (text.match(WORD) ?? []).flatMap((word) => (fits(word) ? word : [...word]))) {
    const last = rows.at(-1);
    if (last !== undefined && fits(last + part)) rows[rows.length - 1] = last + part;
    else rows.push(part);
  }
  return rows.map((row) => row.trimEnd());
}

function drawOne({ tokens, text, paste }: Advice, width: number, pen: Pen): Piece[][] {
  const amount = `~${pen.count(tokens)}`;
  const lead = text.slice(0, -paste.length);
  const indent = width < MIN_COLUMN_WIDTH ? 0 : AMOUNT_CELLS;
  const margin = (row: number): Piece => plain((indent > 0 && row === 0 ? amount : '').padEnd(indent));
  const rows: Piece[] = [
    ...wrap(indent > 0 ? lead : `${amount} ${lead}`, width - indent, pen).map(plain),
    ...wrap(paste, width - indent, pen).map((row): Piece => ({ text: row, tone: 'ok', bold: true })),
  ];
  return rows.map((piece, row) => [margin(row), piece]);
}

/** Each piece of advice, with the thing to type on rows of its own. Nothing is cut. */
export function drawAdvice(
  advice: readonly Advice[],
  width: number,
  pen: Pen & { words: ReportWords },
): Piece[][] {
  const isAboutMessages = advice.some(({ id }) => id !== 'unused-mcp' && id !== 'large-memory');
  const note = isAboutMessages ? wrap(pen.words.advice.staysUntilCompaction, width, pen) : [];
  return [...advice.flatMap((one) => drawOne(one, width, pen)), ...note.map((row) => [muted(row)])];
}
