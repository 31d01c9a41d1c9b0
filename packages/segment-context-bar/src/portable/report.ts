import { drawAdvice } from './advice/draw';
import type { Advice } from './advice/offer';
import { drawBar } from './bar';
import type { Details } from './details';
import type { Figures, MessagePartId } from './figures';
import { amountOf, drawKey, shareOf } from './legend';
import { muted, type Pen, type Piece, plain, repeatTo, widthOf } from './pen';
import { drawFigures } from './row';
import { MAX_NAMED, type Stretch, stretchesOf, usesOf, vacanciesOf } from './stretches';
import type { ReportWords } from './words';

const MAX_LISTED = 20;
const MAX_NAME_CELLS = 30;
/** A few turns say nothing about more than this many. */
const MAX_TURNS = 100;

export interface ReportPen extends Pen {
  words: ReportWords;
  /** The time that has passed since a moment, such as `4m`. */
  since(epochMs: number): string;
}

function widest(texts: readonly string[], pen: Pen): number {
  return Math.max(0, ...texts.map((text) => pen.measure(text)));
}

function padding(text: string, cells: number, pen: Pen): string {
  return ' '.repeat(Math.max(0, cells - pen.measure(text)));
}

function drawHeading(title: string, width: number, pen: Pen): Piece[] {
  const rule = repeatTo(pen.glyphs.horizontal, Math.max(0, width - pen.measure(title) - 1), pen);
  return [{ text: title, tone: 'text', bold: true }, muted(` ${rule}`)];
}

/** Every use on a row of its own. Those that the bar draws as one have that stretch's mark. */
function listOf(figures: Figures, pen: Pen): Stretch[] {
  const uses = usesOf(figures, pen);
  const stretches = stretchesOf(uses, MAX_NAMED, pen);
  const rest = stretches.at(-1);
  const small = rest ? uses.slice(MAX_NAMED, MAX_LISTED).map((use) => ({ ...rest, ...use })) : [];
  return [
    ...stretches.slice(0, MAX_NAMED),
    ...small,
    ...stretchesOf(uses.slice(MAX_LISTED), 0, pen),
    ...vacanciesOf(figures, pen).filter(({ tokens }) => tokens > 0),
  ];
}

function drawTable(figures: Figures, pen: Pen): Piece[][] {
  const rows = listOf(figures, pen).map((stretch) => ({
    mark: drawKey(stretch, pen),
    name: pen.truncate(stretch.label[0], MAX_NAME_CELLS),
    amount: amountOf(stretch, pen),
    share: shareOf(stretch.tokens, figures),
  }));
  const cells = widest(
    rows.map(({ name }) => name),
    pen,
  );
  return rows.map(({ mark, name, amount, share }) => [
    mark,
    plain(` ${name}${padding(name, cells, pen)}${amount.padStart(8)}`),
    muted(share.padStart(6)),
  ]);
}

/** A tool's name stands for its result, so its input and its images say what they are. */
function nameOf(tool: string, part: MessagePartId, { words }: ReportPen): string {
  const name = tool.replace(/^mcp__(.+?)__/, '$1 ');
  if (part === 'replies' && tool !== 'reply') return words.inputOf(name);
  if (part === 'images' && tool !== 'image') return words.imageOf(name);
  return part.startsWith('tool:')
    ? name
    : (Object.entries(words.items).find(([item]) => item === tool)?.[1] ?? name);
}

function drawItems({ largest }: Details, width: number, pen: ReportPen): Piece[][] {
  const rows = largest.map(({ tool, target, tokens, part, at }) => ({
    name: pen.truncate(nameOf(tool, part, pen), Math.min(MAX_NAME_CELLS, Math.floor(width / 3))),
    amount: `~${pen.count(tokens)}`,
    ago: at === null ? '' : pen.words.ago(pen.since(at)),
    target,
  }));
  const nameCells = widest(
    rows.map(({ name }) => name),
    pen,
  );
  const agoCells = widest(
    rows.map(({ ago }) => ago),
    pen,
  );
  return rows.map(({ name, amount, ago, target }) => {
    const start = [
      plain(name + padding(name, nameCells, pen) + amount.padStart(7)),
      muted(`  ${padding(ago, agoCells, pen)}${ago}  `),
    ];
    return [...start, plain(pen.truncate(target, Math.max(0, width - widthOf(start, pen))))];
  });
}

function drawOutlook(
  { compactsAt }: Figures,
  { turnsLeft, tokensPerTurn }: Details,
  width: number,
  pen: ReportPen,
): Piece[][] {
  if (turnsLeft === null || tokensPerTurn === null) return [];
  const { words } = pen;
  const some = [words.noTurnFits, words.oneTurnFits][turnsLeft] ?? words.turnsFit(turnsLeft);
  const fit = turnsLeft > MAX_TURNS ? words.overTurnsFit(MAX_TURNS) : some;
  return [
    drawHeading(words.room, width, pen),
    [plain(compactsAt === null ? words.inWindow(fit) : words.beforeCompaction(fit))],
    [muted(words.pace(pen.count(tokensPerTurn)))],
  ];
}

/** What is eating the context: the bar, a table of its parts, advice, the largest items and the turns that still fit. */
export function drawReport(
  figures: Figures,
  details: Details & { advice: Advice[] },
  width: number,
  pen: ReportPen,
): Piece[][] {
  const stretches = stretchesOf(usesOf(figures, pen), MAX_NAMED, pen);
  const top = [drawFigures(figures, width, pen), drawBar(figures, stretches, width, pen)];
  if (figures.used === null) return [...top, [muted(pen.words.unmeasured)]];
  const section = (title: string, rows: Piece[][]): Piece[][] =>
    rows.length > 0 ? [drawHeading(title, width, pen), ...rows] : [];
  return [
    ...top,
    ...drawTable(figures, pen),
    ...section(pen.words.advice.title, drawAdvice(details.advice, width, pen)),
    ...section(pen.words.largest, drawItems(details, width, pen)),
    ...drawOutlook(figures, details, width, pen),
  ];
}
