import { eastAsianWidth } from 'get-east-asian-width';

/** Accents, joiners and variation selectors. */
const TAKES_NO_CELL = /[\p{Mark}\p{Format}]/u;

/** Exact but for joined emoji. The line's own ruler knows those too, and takes longer to load than Node to start. */
export function cellsOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text]
    .filter((character) => !TAKES_NO_CELL.test(character))
    .reduce((cells, character) => cells + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

/** The text, ended with an ellipsis if it is wider than `cells`. */
export function cut(text: string, cells: number): string {
  if (cellsOf(text) <= cells) return text;
  let kept = '';
  for (const character of text) {
    if (cellsOf(kept + character) >= cells) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}
