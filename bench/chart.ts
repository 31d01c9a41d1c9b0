const WIDTH = 720;
const HEIGHT = 340;
const PLOT = { left: 56, right: 580, top: 40, bottom: 296 };
const COLORS = ['#1f883d', '#cf222e', '#bc4c00', '#8250df', '#0969da'];
const LABEL_HEIGHT = 15;

export interface Series {
  name: string;
  points: { megabytes: number; ms: number }[];
}

function logScale(min: number, max: number, from: number, to: number): (value: number) => number {
  return (value) => Math.round(from + ((to - from) * Math.log(value / min)) / Math.log(max / min));
}

/** Refresh time against transcript size, both on logarithmic axes, as SVG. */
export function drawChart(series: readonly Series[]): string {
  const points = series.flatMap((line) => line.points);
  const sizes = [...new Set(points.map(({ megabytes }) => megabytes))];
  const times = points.map(({ ms }) => Math.log10(ms));
  const [lowest, highest] = [Math.floor(Math.min(...times)), Math.ceil(Math.max(...times))];
  const x = logScale(Math.min(...sizes), Math.max(...sizes), PLOT.left, PLOT.right);
  const y = logScale(10 ** lowest, 10 ** highest, PLOT.bottom, PLOT.top);

  const parts = [
    `<text x="${PLOT.left}" y="22" font-weight="bold">One refresh after an appended record, by transcript size</text>`,
  ];
  for (let power = lowest; power <= highest; power++) {
    const at = y(10 ** power);
    const label = power < 3 ? `${10 ** power} ms` : `${10 ** (power - 3)} s`;
    parts.push(`<path d="M${PLOT.left} ${at}H${PLOT.right}" stroke="#d0d7de"/>`);
    parts.push(`<text x="${PLOT.left - 6}" y="${at + 4}" text-anchor="end">${label}</text>`);
  }
  for (const size of sizes)
    parts.push(`<text x="${x(size)}" y="${PLOT.bottom + 22}" text-anchor="middle">${size} MB</text>`);

  const lines = series.map((line, index) => ({
    ...line,
    color: COLORS[index % COLORS.length],
    end: y(line.points.at(-1)?.ms ?? 1),
  }));
  let labelAt = 0;
  for (const { name, points, color, end } of lines.sort((a, b) => a.end - b.end)) {
    labelAt = Math.max(end + 4, labelAt + LABEL_HEIGHT);
    const path = points.map(({ megabytes, ms }) => `${x(megabytes)},${y(ms)}`).join(' ');
    parts.push(`<polyline points="${path}" fill="none" stroke="${color}" stroke-width="2.5"/>`);
    parts.push(`<text x="${PLOT.right + 8}" y="${labelAt}" fill="${color}">${name}</text>`);
  }
  const frame = `width="${WIDTH}" height="${HEIGHT}"`;
  const open = `<svg xmlns="http://www.w3.org/2000/svg" ${frame} font-family="sans-serif" font-size="12" fill="#1f2328">`;
  return `${[open, `<rect ${frame} rx="8" fill="#fff"/>`, ...parts, '</svg>'].join('\n')}\n`;
}
