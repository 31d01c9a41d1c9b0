/** Each row, and each group of columns, is one doubling from 10 seconds up. */
const ROWS = 9;
const COLUMNS_PER_ROW = 5;
const LABELS = ['10 s', '', '40 s', '', '3 min', '', '10 min', '', '45 min'];
const SHADES = ['·', '░', '▒', '▓', '█'];
const MARGIN = 8;

function doublings(seconds: number): number {
  return Math.min(ROWS - 1, Math.max(0, Math.log2(seconds / 10)));
}

/** Estimate against truth on log scales. A darker cell holds more glances, and a slash marks a perfect estimate. */
export function plot(points: readonly (readonly [estimate: number, truth: number])[]): string[] {
  const columns = (ROWS - 1) * COLUMNS_PER_ROW + 1;
  const counts = new Array<number>(ROWS * columns).fill(0);
  for (const [estimate, truth] of points) {
    const cell = Math.round(doublings(estimate)) * columns + Math.round(doublings(truth) * COLUMNS_PER_ROW);
    counts[cell] = (counts[cell] ?? 0) + 1;
  }
  const most = Math.max(...counts);
  const shade = (count: number): string =>
    SHADES[Math.ceil(Math.sqrt(count / most) * SHADES.length) - 1] ?? ' ';
  const rows = LABELS.map((label, row) => {
    const cells = counts
      .slice(row * columns, (row + 1) * columns)
      .map((count, column) => (column === row * COLUMNS_PER_ROW ? '/' : shade(count)));
    return `${label.padStart(MARGIN)} │${cells.join('')}`.trimEnd();
  });
  const axis = LABELS.filter(Boolean).map((label) => label.padEnd(2 * COLUMNS_PER_ROW));
  const indent = ' '.repeat(MARGIN);
  return [
    'estimate',
    ...rows.reverse(),
    `${indent} └${'─'.repeat(columns)} truth`,
    `${indent}  ${axis.join('').trimEnd()}`,
  ];
}
