import type { GlyphSet } from '../api/view';

/** The marks that the layout itself draws. */
export interface Glyphs {
  separator: string;
  ellipsis: string;
  error: string;
  barFull: string;
  barEmpty: string;
  /** Between powerline blocks, and at the ragged ends of a run of them. */
  arrow: { right: string; left: string; thinRight: string; thinLeft: string; end: string; start: string };
  capsule: { open: string; close: string };
}

const unicode: Glyphs = {
  separator: ' · ',
  ellipsis: '…',
  error: '✗',
  barFull: '▰',
  barEmpty: '▱',
  // No standard character fills a cell with an arrow, so the blocks meet flat and fade out.
  arrow: { right: '', left: '', thinRight: '›', thinLeft: '‹', end: '▓▒░', start: '░▒▓' },
  capsule: { open: '▐', close: '▌' },
};

export const glyphSets: Readonly<Record<GlyphSet, Glyphs>> = {
  unicode,
  nerd: {
    ...unicode,
    arrow: {
      right: '\ue0b0',
      left: '\ue0b2',
      thinRight: '\ue0b1',
      thinLeft: '\ue0b3',
      end: '\ue0b0',
      start: '\ue0b2',
    },
    capsule: { open: '\ue0b6', close: '\ue0b4' },
  },
  ascii: {
    separator: ' | ',
    ellipsis: '...',
    error: '!',
    barFull: '#',
    barEmpty: '-',
    arrow: { right: '', left: '', thinRight: '>', thinLeft: '<', end: '', start: '' },
    capsule: { open: '', close: '' },
  },
};
