import type { Display } from '../api/segment';
import type { Look } from '../look/look';
import type { RowStyle } from '../look/run';
import { cutPieces, type Pieces, textOf } from '../text/pieces';
import type { Ruler } from '../text/ruler';
import type { LineWords } from '../text/words';
import type { Drawing } from './drawing';
import type { Group } from './groups';

/** The room that rows are laid out in. */
export interface Page {
  look: Look;
  style: RowStyle;
  ruler: Ruler;
  words: LineWords;
  /** No row is wider. Very large when the host does not say. */
  limit: number;
  /** What fills and gaps stretch to: the limit, where there is one. */
  width: number;
}

/** A segment that has something to show. */
export interface Cell {
  priority: number;
  attach: Display['attach'];
  drawing: Drawing;
  group: Group;
  /** It is merged with the next segment, with no padding between. */
  isTight: boolean;
  /** For a segment that draws rows of its own, the most that there is room for. */
  maxRows?: number;
  /** Renders the segment again for a narrower width. */
  redraw(width: number): Drawing | null;
  /** Told what the layout made of it, unless it was left out. */
  onPlaced(text: string): void;
}

export function widthOf(pieces: Pieces, { ruler }: Page): number {
  return pieces.length > 0 ? ruler.measure(textOf(pieces)) : 0;
}

/** `pieces` and then `mark` in `cells` cells. The mark stays whole for as long as there is room beside it. */
export function cutToFit(pieces: Pieces, mark: Pieces, cells: number, page: Page): Pieces {
  const cut = (all: Pieces, room: number): Pieces =>
    cutPieces(all, room, page.ruler, page.look.glyphs.ellipsis);
  const room = cells - widthOf(mark, page);
  return room > 0 ? [...cut(pieces, room), ...mark] : cut(mark, cells);
}
