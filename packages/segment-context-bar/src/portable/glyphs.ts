import type { PartId } from './figures';

export interface Glyphs {
  /** The patterns of the named stretches, from the largest down. */
  ranks: readonly string[];
  /** The pattern of all that is not named. */
  rest: string;
  free_space: string;
  autocompact_buffer: string;
  /** Whether colour hides the patterns. */
  isSolid: boolean;
  /** Stands for a solid stretch in a legend. `null` where there is no colour, and only its pattern can. */
  key: string | null;
  /** Whether a tint can be told from the colours. If not, its pattern shows. */
  hasTints: boolean;
  /** The user's own characters. */
  chosen: Partial<Record<PartId, string>>;
  separator: string;
  horizontal: string;
  vertical: string;
  /** Top left, top right, bottom left, bottom right. */
  corners: readonly [string, string, string, string];
}

/**
 * Each stretch has its own pattern, for terminals without colour. With colour it is painted on a background
 * of the same colour, and so looks solid. Terminals that enforce a minimum contrast exempt these block elements.
 */
export const UNICODE_GLYPHS: Glyphs = {
  ranks: ['█', '▓', '▒', '▚', '▙', '▞', '▜', '▟'],
  rest: '▄',
  free_space: '░',
  autocompact_buffer: '╱',
  isSolid: true,
  key: '■',
  hasTints: true,
  chosen: {},
  separator: ' · ',
  horizontal: '─',
  vertical: '│',
  corners: ['╭', '╮', '╰', '╯'],
};

export const ASCII_GLYPHS: Glyphs = {
  ranks: ['#', '=', '@', '+', '&', '*', 'x', 'o'],
  rest: ':',
  free_space: '.',
  autocompact_buffer: '/',
  isSolid: false,
  key: null,
  hasTints: true,
  chosen: {},
  separator: ' | ',
  horizontal: '-',
  vertical: '|',
  corners: ['+', '+', '+', '+'],
};
