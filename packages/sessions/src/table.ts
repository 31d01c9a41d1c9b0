import { basename } from 'node:path';
import { styleText } from 'node:util';
import type { Format, WindowSummary } from '@statusline-kit/core';
import { cleanText, durationIn, rulers, usd } from '@statusline-kit/core/internal';
import { DEFAULT_HOST } from '@statusline-kit/hosts';
import { type ListWords, listWordsIn, reasonIn, type WindowWords } from './words';

const GAP = '  ';
const MAX_TEXT_CELLS = 32;
/** For what a window waits for. */
const STATE_EXTRA_CELLS = 12;
const MIN_TEXT_CELLS = 18;
const UNKNOWN = '-';
const COLORS = {
  waiting: 'yellow',
  failed: 'redBright',
  working: 'cyan',
  done: 'green',
  idle: 'dim',
} as const;

export interface Layout {
  now: number;
  /** The terminal's width. `Infinity` in a pipe. */
  columns: number;
  hasColor: boolean;
  words?: ListWords;
}

/** What a cell is written with. */
interface Writing {
  now: number;
  words: WindowWords;
  duration: Format['duration'];
}

interface Column {
  title: keyof WindowWords['titles'];
  kind: 'text' | 'state' | 'figure';
  /** In a narrow terminal, lower priorities leave first. */
  priority: number;
  cell(window: WindowSummary, writing: Writing): string | null;
}

function isAtWork({ state }: WindowSummary): boolean {
  return state === 'working' || state === 'waiting';
}

function timeLeft(seconds: number, { duration }: Writing): string {
  return (seconds < 60 ? '' : '~') + duration(seconds * 1000, { smallest: 'minute' });
}

const COLUMNS: readonly Column[] = [
  { title: 'name', kind: 'text', priority: 9, cell: ({ name, id }) => name ?? id.slice(0, 8) },
  { title: 'host', kind: 'text', priority: 7.5, cell: ({ host }) => host },
  { title: 'folder', kind: 'text', priority: 8, cell: ({ cwd }) => cwd && (basename(cwd) || cwd) },
  { title: 'branch', kind: 'text', priority: 3, cell: ({ branch }) => branch },
  {
    title: 'state',
    kind: 'state',
    priority: 10,
    cell({ state, detail, waitingFor }, { words }) {
      const reason = detail ?? waitingFor;
      return words.states[state] + (reason === null ? '' : `: ${reasonIn(words, reason)}`);
    },
  },
  { title: 'where', kind: 'text', priority: 6, cell: ({ where }) => where },
  {
    title: 'since',
    kind: 'figure',
    priority: 7,
    cell: ({ since }, { now, duration }) => duration(now - since),
  },
  {
    title: 'progress',
    kind: 'figure',
    priority: 4,
    cell: (window) =>
      isAtWork(window) && window.progress !== null ? `${Math.floor(window.progress * 100)}%` : null,
  },
  {
    title: 'left',
    kind: 'figure',
    priority: 5,
    cell: ({ state, remainingS }, writing) =>
      state === 'working' && remainingS !== null ? timeLeft(remainingS, writing) : null,
  },
  {
    title: 'cost',
    kind: 'figure',
    priority: 2,
    cell: (window) => (window.usd === null ? null : usd(window.usd)),
  },
  {
    title: 'context',
    kind: 'figure',
    priority: 1,
    cell: ({ contextPercent }) => (contextPercent === null ? null : `${Math.round(contextPercent)}%`),
  },
];

/** A column with its texts, the title first. */
interface Filled extends Column {
  texts: string[];
  width: number;
}

function fill(column: Column, windows: readonly WindowSummary[], writing: Writing): Filled {
  const texts = [
    writing.words.titles[column.title],
    ...windows.map((window) => column.cell(window, writing)),
  ].map((text) => cleanText(text ?? '').trim() || UNKNOWN);
  return { ...column, texts, width: Math.max(...texts.map(rulers[1].measure)) };
}

/** Narrows the widest texts, and drops columns when that is not enough. */
function fit(columns: readonly Filled[], room: number): readonly Filled[] {
  for (let limit = MAX_TEXT_CELLS; limit >= MIN_TEXT_CELLS; limit--) {
    const most = { text: limit, state: limit + STATE_EXTRA_CELLS, figure: Infinity };
    const narrowed = columns.map((each) => ({ ...each, width: Math.min(each.width, most[each.kind]) }));
    if (narrowed.reduce((sum, { width }) => sum + width + GAP.length, -GAP.length) <= room) return narrowed;
  }
  if (columns.length === 1) return columns.map((each) => ({ ...each, width: room }));
  const least = Math.min(...columns.map(({ priority }) => priority));
  return fit(
    columns.filter(({ priority }) => priority > least),
    room,
  );
}

/** A heading, and one row for each window. */
export function windowTable(windows: readonly WindowSummary[], layout: Layout): string[] {
  const { now, columns, hasColor, words = listWordsIn(null) } = layout;
  if (windows.length === 0) return [words.windows.none];
  const writing = { now, words: words.windows, duration: durationIn(words.line) };
  const namesHosts = windows.some(({ host }) => host !== DEFAULT_HOST.name);
  const shown = fit(
    COLUMNS.filter(({ title }) => title !== 'host' || namesHosts).map((column) =>
      fill(column, windows, writing),
    ),
    columns,
  );
  return [null, ...windows].map((window, row) =>
    shown
      .map(({ kind, texts, width }) => {
        const text = rulers[1].truncate(texts[row] ?? '', width, '…');
        const padding = ' '.repeat(Math.max(0, width - rulers[1].measure(text)));
        const style = window ? kind === 'state' && COLORS[window.state] : 'dim';
        const painted = hasColor && style ? styleText(style, text, { validateStream: false }) : text;
        return kind === 'figure' ? padding + painted : painted + padding;
      })
      .join(GAP)
      .trimEnd(),
  );
}
