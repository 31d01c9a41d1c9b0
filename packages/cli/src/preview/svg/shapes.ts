/** The paths below are drawn for a cell of this size. Upright lines reach on into the gap between rows. */
export const CELL_WIDTH = 9;
export const CELL_HEIGHT = 22;

/** How to draw a character in its cell, as an SVG path. */
export interface Shape {
  path: string;
  opacity?: number;
  /** Set for a line, which is stroked and not filled. */
  stroke?: number;
  /** It spans its cell from side to side, so a run of them is one stretched shape with no seams. */
  stretches?: boolean;
}

const FULL = 'M0 0h9v22H0z';
const SLANT = 'M2.4 7.5h6.2L6.6 14.5H.4z';

const leftEighths = (count: number): Shape => ({ path: `M-.3 0H${(count * CELL_WIDTH) / 8}v22H-.3z` });

/** Characters that fonts lack, or draw short of the cell's edges where a terminal would fill it. */
export const shapes: Readonly<Record<string, Shape>> = {
  '█': { path: FULL, stretches: true },
  '▓': { path: FULL, stretches: true, opacity: 0.72 },
  '▒': { path: FULL, stretches: true, opacity: 0.45 },
  '░': { path: FULL, stretches: true, opacity: 0.2 },
  '▀': { path: 'M0 0h9v11H0z', stretches: true },
  '▄': { path: 'M0 11h9v11H0z', stretches: true },
  ...Object.fromEntries([...'▏▎▍▌▋▊▉'].map((block, index) => [block, leftEighths(index + 1)])),
  '▐': { path: 'M4.5 0h4.8v22H4.5z' },
  '▚': { path: 'M0 0h4.5v22H9V11H0z' },
  '▞': { path: 'M9 0H4.5v22H0V11h9z' },
  '▙': { path: 'M0 0h4.5v11H9v11H0z' },
  '▰': { path: SLANT },
  '▱': { path: 'M2.8 8h5.1l-1.7 6H1.1z', stroke: 0.9 },
  '─': { path: 'M0 10.5h9v1H0z', stretches: true },
  '│': { path: 'M4.5-3v28', stroke: 1 },
  '╭': { path: 'M4.5 25v-9.5q0-4.5 4.5-4.5', stroke: 1 },
  '╮': { path: 'M4.5 25v-9.5q0-4.5-4.5-4.5', stroke: 1 },
  '╰': { path: 'M4.5-3v9.5q0 4.5 4.5 4.5', stroke: 1 },
  '╯': { path: 'M4.5-3v9.5q0 4.5-4.5 4.5', stroke: 1 },
  '╱': { path: 'M.3 22L8.7 0', stroke: 0.9 },
  '↻': { path: 'M6.4 8.6a3.6 3.6 0 1 1-3.6-.2M.4 8.1H3v2.7', stroke: 1.1 },
  '◐': { path: 'M4.5 7a4 4 0 0 0 0 8 4 4 0 0 0 0-8v1a3 3 0 0 1 0 6z' },
  '✓': { path: 'M1 11.5l2.5 3.5L8 7', stroke: 1.4 },
  '✗': { path: 'M1.5 7.5l6 7.5m0-7.5l-6 7.5', stroke: 1.4 },
  // Nerd Font: a branch, powerline's arrows, round ends and slants, and a folder.
  '\ue0a0': { path: 'M2.5 4.5v13m0-3c0-4 5-2 5-7.5', stroke: 1.4 },
  '\ue0b0': { path: 'M-.3 0H0l9 11-9 11h-.3z' },
  '\ue0b1': { path: 'M0 0l8.5 11L0 22', stroke: 1 },
  '\ue0b2': { path: 'M9.3 0H9L0 11l9 11h.3z' },
  '\ue0b3': { path: 'M9 0L.5 11 9 22', stroke: 1 },
  '\ue0b4': { path: 'M-.3 0H0a9 11 0 0 1 0 22h-.3z' },
  '\ue0b5': { path: 'M0 0a8.5 11 0 0 1 0 22', stroke: 1 },
  '\ue0b6': { path: 'M9.3 0H9a9 11 0 0 0 0 22h.3z' },
  '\ue0b7': { path: 'M9 0a8.5 11 0 0 0 0 22', stroke: 1 },
  '\ue0b8': { path: 'M-.3 0H0l9 22H-.3z' },
  '\ue0b9': { path: 'M0 0l9 22', stroke: 1 },
  '\ue0ba': { path: 'M9.3 0H9L0 22h9.3z' },
  '\ue0bb': { path: 'M9 0L0 22', stroke: 1 },
  '\ue0bc': { path: 'M-.3 0H9L0 22h-.3z' },
  '\ue0bd': { path: 'M9 0L0 22', stroke: 1 },
  '\ue0be': { path: 'M9.3 0H0l9 22h.3z' },
  '\ue0bf': { path: 'M0 0l9 22', stroke: 1 },
  '\uf07b': { path: 'M0 6h4.5L6 7.5h6V16H0z' },
};
