import type { Config } from '@statusline-kit/core';
import { isLight, measureRow, mix, stripStyling, themeOf } from '@statusline-kit/core/internal';
import { drawRow, escapeXml } from './row';
import { CELL_HEIGHT, CELL_WIDTH } from './shapes';

const FONTS = "'JetBrains Mono', ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const MARGIN = 22;
const ROW_GAP = 6;
const PANEL_GAP = 18;

export interface PicturePanel {
  caption?: string;
  lines: readonly string[];
}

export interface Backdrop {
  background: string;
  /** Unstyled text, which Claude Code draws in grey. */
  ink: string;
  faint: string;
}

/** A terminal that suits the config's theme. */
export function backdropFor(config: Config): Backdrop {
  const { surface } = themeOf(config);
  return isLight(surface)
    ? { background: '#ffffff', ink: '#5c5f66', faint: '#9a9ea8' }
    : { background: mix(surface, '#000', 0.38), ink: '#b4b7bf', faint: mix(surface, '#fff', 0.38) };
}

function drawPromptBox(prompt: string, width: number, { faint, ink }: Backdrop): string {
  const rule = (y: number): string =>
    `<path d="M${-2 * CELL_WIDTH} ${y}h${width + 4 * CELL_WIDTH}" stroke="${faint}"/>`;
  const text = `<g transform="translate(${-2 * CELL_WIDTH} 10)">${drawRow(`> ${prompt}`, ink)}</g>`;
  return rule(0.5) + text + rule(42.5);
}

/** Painted rows as a picture that needs no special font. With `prompt`, they stand under Claude Code's input box. */
export function drawPicture(panels: readonly PicturePanel[], backdrop: Backdrop, prompt?: string): string {
  const rows = panels.flatMap(({ lines }) => lines);
  const texts = [...rows, ...panels.map(({ caption = '' }) => caption)];
  const width = Math.max(...texts.map((text) => measureRow(text))) * CELL_WIDTH;
  const left = MARGIN + (prompt ? 2 * CELL_WIDTH : 0);
  const groups: string[] = [];
  let y = MARGIN;
  const place = (elements: string, height: number): void => {
    groups.push(`<g transform="translate(${left} ${y})">${elements}</g>`);
    y += height;
  };

  if (prompt) place(drawPromptBox(prompt, width, backdrop), 54);
  for (const { caption, lines } of panels) {
    if (caption) place(drawRow(caption, backdrop.faint), CELL_HEIGHT + ROW_GAP);
    for (const line of lines) place(drawRow(line, backdrop.ink), CELL_HEIGHT + ROW_GAP);
    y += PANEL_GAP;
  }

  const [outerWidth, outerHeight] = [width + 2 * left, y - PANEL_GAP - ROW_GAP + MARGIN];
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" width="${outerWidth}" height="${outerHeight}" viewBox="0 0 ${outerWidth} ${outerHeight}" role="img">`,
    `<title>${escapeXml(rows.map(stripStyling).join('\n'))}</title>`,
    `<rect width="${outerWidth}" height="${outerHeight}" rx="10" fill="${backdrop.background}"/>`,
    `<g font-family="${FONTS}" font-size="15" text-anchor="middle" style="font-variant-ligatures:none">`,
    ...groups,
    '</g>',
    '</svg>',
  ].join('\n')}\n`;
}
