import { muted, type Pen, type Piece, plain } from '../pen';
import type { ReportWords } from '../words';
import type { Advice } from './offer';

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

/** No row is indented: without colour the line holds an indent with U+2800, which would spoil a pasted setting. */
function drawOne({ tokens, text, paste }: Advice, width: number, pen: Pen): Piece[][] {
  const amount = `~${pen.count(tokens)}`;
  const [first = '', ...rest] = wrap(`${amount}  ${text.slice(0, -paste.length)}`, width, pen);
  return [
    [{ text: first.slice(0, amount.length), tone: 'text', bold: true }, plain(first.slice(amount.length))],
    ...rest.map((row) => [plain(row)]),
    ...wrap(paste, width, pen).map((row): Piece[] => [{ text: row, tone: 'ok' }]),
  ];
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
