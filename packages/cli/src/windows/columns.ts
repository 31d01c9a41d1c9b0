import { memoize } from '@statusline-kit/core/windows';
import { eastAsianWidth } from 'get-east-asian-width';

const NOT_ASCII = /[^ -~]/gu;
/** Accents, joiners and variation selectors. */
const TAKES_NO_CELL = /[\p{Mark}\p{Format}]/u;

const cellsOfCharacter = memoize((character: string): number =>
  TAKES_NO_CELL.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0),
);

/** Exact but for joined emoji. The line's own ruler knows those too, and takes longer to load than Node to start. */
export function cellsOf(text: string): number {
  let cells = text.length;
  for (const character of text.match(NOT_ASCII) ?? [])
    cells += cellsOfCharacter(character) - character.length;
  return cells;
}

/** The text, ended with an ellipsis if it is wider than `cells`. */
export function cut(text: string, cells: number): string {
  if (cellsOf(text) <= cells) return text;
  let [kept, room] = ['', cells - 1];
  for (const character of text) {
    room -= cellsOfCharacter(character);
    if (room < 0) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}
