import type { Span, Style } from '../api/content';
import type { Display } from '../api/segment';
import type { Pieces } from '../text/pieces';
import type { Look } from './look';

/** A segment as it goes into a row. */
export interface Member {
  pieces: Pieces;
  /** What the config lays over it. */
  style: Style;
  /** The style of its leading words, with the config's laid over. */
  tone: Style;
  /** Set when the segment as a whole is a warning. */
  alarm: 'warning' | 'danger' | null;
  /** It fills the row, as a bar does, so its own colours must show. */
  isFill: boolean;
  /** No padding parts it from the next member of its block. */
  isTight: boolean;
}

/** One segment, or several that are merged. */
export interface Block {
  members: Member[];
  /** Its place among the blocks of its row, and among those of the frame. */
  inRow: number;
  inFrame: number;
  /** Says what follows it. */
  display: Pick<Display, 'separator' | 'separatorStyle'>;
}

/** Neighbouring blocks. A run after a gap faces left. */
export interface Run {
  blocks: Block[];
  facing: 'left' | 'right';
  inFrame: number;
}

/** Draws a run. What it adds to the members' pieces does not depend on them, so it can be measured beforehand. */
export type RowStyle = (run: Run, look: Look) => Span[];

/** A member's pieces between its padding. */
export function padded(
  { members }: Block,
  index: number,
  [left, right]: readonly [number, number],
  background: Style['background'],
  pieces: Pieces,
): Pieces {
  const before = members[index - 1]?.isTight ? 0 : left;
  const after = members[index]?.isTight && index < members.length - 1 ? 0 : right;
  if (before + after === 0) return pieces;
  return [{ text: ' '.repeat(before), background }, ...pieces, { text: ' '.repeat(after), background }];
}
