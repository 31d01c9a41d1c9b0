/** Codex draws a tree of elements, not escapes. A tree that it refuses turns the line off. */
import { type Color, parseTerminalOutput, type Span } from '@statusline-kit/core';
import { cleanText, colorNames, mix, textOf } from '@statusline-kit/core/internal';

export type Element = string | { type: string; props: object; children: Element[] };

const MAX_ROWS = 3;
const MAX_NODES = 256;
const MAX_JSON_BYTES = 64 * 1024;
/** Of three bytes at most, so that all rows stay under Codex's 16 KiB of text. */
const MAX_ROW_CHARACTERS = 1800;
const MAX_LINK_CHARACTERS = 2000;
/** Codex has names for the terminal's first colours only. */
const NAMED_COLORS = 8;
const GRAY = '#808080';

function colorOf(color: Color): string {
  return (typeof color === 'number' && color < NAMED_COLORS && colorNames[color]) || mix(color, color, 0);
}

/** Codex cannot dim a text. Going toward gray looks much the same on a dark and on a light terminal. */
function inkOf({ color, dim }: Span): string | undefined {
  if (dim) return mix(color ?? GRAY, GRAY, 0.5);
  return color === undefined ? undefined : colorOf(color);
}

function addressOf(link = ''): string | null {
  const address = /^https?:/.test(link) && URL.canParse(link) ? new URL(link).href : null;
  return address && address.length <= MAX_LINK_CHARACTERS ? address : null;
}

function textElementOf(span: Span): Element {
  const { text, bold, italic, underline } = span;
  const href = addressOf(span.link);
  return {
    type: 'text',
    props: { preserveWhitespace: true, color: inkOf(span), weight: bold && 'bold', italic, underline },
    children: [href ? { type: 'link', props: { href }, children: [text] } : text],
  };
}

/** Spans with one background, which only a row can have. */
function runOf(spans: Span[]): Element {
  // A line that is too wide, as just after a resize, would wrap and push the others out.
  const line = { type: 'text', props: { maxLines: 1 }, children: spans.map(textElementOf) };
  const background = spans[0]?.background;
  if (background === undefined) return line;
  return { type: 'row', props: { gap: 0, background: colorOf(background) }, children: [line] };
}

function nodesIn(element: Element): number {
  return typeof element === 'string' ? 1 : element.children.reduce((sum, child) => sum + nodesIn(child), 1);
}

/** The round trip replaces half a character, which Codex's JSON parser refuses. */
function safeSpans(spans: Span[]): Span[] {
  let room = MAX_ROW_CHARACTERS;
  return spans.flatMap((span) => {
    const text = Buffer.from(cleanText(span.text).slice(0, room)).toString();
    room -= text.length;
    return text ? [{ ...span, text }] : [];
  });
}

/** A row in which only the first `styled` spans keep their style. */
function rowOf(spans: Span[], styled: number): Element {
  const rest = textOf(spans.slice(styled));
  const runs: Span[][] = [];
  for (const span of [...spans.slice(0, styled), ...(rest ? [{ text: rest }] : [])]) {
    const last = runs.at(-1);
    if (last && last[0]?.background === span.background) last.push(span);
    else runs.push([span]);
  }
  return { type: 'row', props: { gap: 0 }, children: runs.map(runOf) };
}

/** The JSON for a painted frame. One with more styles than Codex takes loses those at the ends of its rows. */
export function treeOf(frame: string): string {
  const rows = parseTerminalOutput(frame).slice(0, MAX_ROWS).map(safeSpans);
  for (let styled = MAX_NODES / 2; ; styled = Math.floor(styled * 0.9)) {
    const tree: Element = {
      type: 'col',
      props: { gap: 0 },
      children: rows.map((each) => rowOf(each, styled)),
    };
    const json = JSON.stringify(tree);
    if (nodesIn(tree) <= MAX_NODES && Buffer.byteLength(json) <= MAX_JSON_BYTES) return json;
  }
}
