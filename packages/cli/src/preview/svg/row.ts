import type { Color, Span } from '@statusline-kit/core';
import { parseTerminalOutput } from '@statusline-kit/core';
import { measureRow, toRgb } from '@statusline-kit/core/internal';
import { CELL_HEIGHT, CELL_WIDTH, type Shape, shapes } from './shapes';

const BASELINE = 16;

/** A run of ASCII, a run of one shape, or any other character. */
interface Token {
  text: string;
  count: number;
}

export function escapeXml(text: string): string {
  return text
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\ufffe\uffff]/g, '\ufffd');
}

function cssColor(color: Color): string {
  return typeof color === 'string' ? color : `rgb(${toRgb(color).join(',')})`;
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    const last = tokens.at(-1);
    if (last && /^[!-~]{2,}$/.test(last.text + segment)) last.text += segment;
    else if (last?.text === segment && shapes[segment]?.stretches) last.count++;
    else tokens.push({ text: segment, count: 1 });
  }
  return tokens;
}

function drawShape({ path, opacity, stroke }: Shape, x: number, cells: number, color: string): string {
  const paint = stroke ? `fill="none" stroke="${color}" stroke-width="${stroke}"` : `fill="${color}"`;
  const place = `translate(${x})${cells > 1 ? ` scale(${cells} 1)` : ''}`;
  return `<path d="${path}" transform="${place}" ${paint}${opacity ? ` opacity="${opacity}"` : ''}/>`;
}

/** Each word is pinned to its cells, so that the columns line up in whichever font the viewer has. */
function drawText(text: string, x: number, cells: number, color: string, span: Span): string {
  const attributes = [
    `x="${x + (cells * CELL_WIDTH) / 2}" y="${BASELINE}" fill="${color}"`,
    cells > 2 && `textLength="${cells * CELL_WIDTH}"`,
    span.bold && 'font-weight="bold"',
    span.italic && 'font-style="italic"',
    span.underline && 'text-decoration="underline"',
    span.dim && 'opacity=".6"',
  ];
  return `<text ${attributes.filter(Boolean).join(' ')}>${escapeXml(text)}</text>`;
}

/** A painted row as SVG elements, starting at the origin. `ink` is the colour of unstyled text. */
export function drawRow(line: string, ink: string): string {
  // The reset keeps an indent from being trimmed.
  const [spans = []] = parseTerminalOutput(`\x1b[0m${line.replace(/^\u2800/, ' ')}`);
  const backgrounds: { color: Color; from: number; to: number }[] = [];
  let marks = '';
  let x = 0;
  for (const span of spans) {
    const from = x;
    const color = span.color === undefined ? ink : cssColor(span.color);
    const isVisible = span.color === undefined || span.color !== span.background;
    for (const { text, count } of tokensOf(span.text)) {
      const cells = measureRow(text) * count;
      const shape = Object.hasOwn(shapes, text) ? shapes[text] : undefined;
      if (isVisible && text.trim())
        marks += shape ? drawShape(shape, x, cells, color) : drawText(text, x, cells, color, span);
      x += cells * CELL_WIDTH;
    }
    const last = backgrounds.at(-1);
    if (last && last.color === span.background && last.to === from) last.to = x;
    else if (span.background !== undefined) backgrounds.push({ color: span.background, from, to: x });
  }
  const rectangles = backgrounds.map(
    ({ color, from, to }) =>
      `<rect x="${from}" width="${to - from}" height="${CELL_HEIGHT}" fill="${cssColor(color)}"/>`,
  );
  return rectangles.join('') + marks;
}
