/** What a piece of text means. The theme decides its colour; `{ series: n }` is the nth of a set of categories. */
export type Role = 'text' | 'accent' | 'muted' | 'ok' | 'warning' | 'danger' | { series: number };

type Hue = 'black' | 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan' | 'white';

/**
 * `#rgb` or `#rrggbb`, an index from 0 to 255 into the terminal's palette, or the name of one of its first
 * sixteen, such as `cyan` or `brightRed`. `gray` is `brightBlack`.
 */
export type Color = `#${string}` | number | Hue | `bright${Capitalize<Hue>}` | 'gray';

export interface Style {
  role?: Role;
  /** A fixed colour, which wins over `role`. A role matches every theme; this does not. */
  color?: Color;
  background?: Color;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
}

export interface Span extends Style {
  text: string;
  /** An `https:`, `http:` or `file:` address that a click on the text opens. */
  link?: string;
}

/** Stands for nothing, so that `condition && value` can be written in a list. */
export type Nothing = null | undefined | false;

/** One row's worth of text. Lists are joined with nothing between. Control characters are removed. */
export type Text = string | number | Span | Nothing | readonly Text[];

/** What `render` returns. */
export type Content =
  | Text
  /** Alternatives, longest first. The layout shows the longest that fits. */
  | { forms: readonly Text[] }
  /**
   * Takes the room that the rest of the row leaves: `render` is called again with that as its `width`. `below` is
   * one more row, which starts under it.
   */
  | { fill: Text; minWidth: number; below?: Text }
  /** Whole rows of `width` cells at most, drawn without the style's separators and backgrounds. */
  | { rows: readonly Text[] }
  /**
   * Blank room that pushes the rest of the row to the right. With `at`, a percentage of the row, the rest starts
   * there, and each side is fitted to its own room.
   */
  | { gap: true; at?: number };
