/** The rows of `statusline usage` as a table, each with a bar. */
import { cleanText, durationIn, type Env, LINE_WORDS, rulers, usd } from '@statusline-kit/core/internal';
import { type Accuracy, startOfDay } from '@statusline-kit/segment-cost/commands';
import { shortPath } from '../output/report';
import { dayKey, type Row } from './group';
import type { UsageRequest } from './request';

const GAP = '  ';
const BAR_CELLS = 24;
const MIN_NAME_CELLS = 16;
const EIGHTHS = ' ▏▎▍▌▋▊▉';
const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
const TITLES = { day: 'Day', project: 'Project', model: 'Model' };
const MARKS: Record<Accuracy, string> = { exact: '', 'at-least': '≥', about: '~' };
const NOTES: Partial<Record<Accuracy, string>> = {
  'at-least': "≥ Some sessions' cost is not known.",
  about: '~ Some cost may belong to an earlier day or another model.',
};

const { measure, truncate } = rulers[1];

export interface Layout extends UsageRequest {
  now: number;
  columns: number;
  env: Env;
}

/** Every day from the first that has anything, so that the days with nothing show. */
function everyDay(rows: readonly Row[], { days, now }: Layout): [string, Row][] {
  const byKey = new Map(rows.map((row) => [row.key, row]));
  return Array.from({ length: days }, (_, day) => startOfDay(now, day + 1 - days)).flatMap((at) => {
    const key = dayKey(at);
    if (key < (rows[0]?.key ?? '')) return [];
    const row = byKey.get(key) ?? { key, usd: 0, workS: 0, accuracy: 'exact' };
    return [[`${WEEKDAYS[new Date(at).getDay()]} ${key}`, row]];
  });
}

function bar(share: number, cells: number): string {
  const eighths = share > 0 && cells > 0 ? Math.max(1, Math.round(share * cells * 8)) : 0;
  return '█'.repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8];
}

/** Folders differ at their ends, so it is the start that goes. */
function shortened(name: string, cells: number): string {
  const parts = name.split(/(?=[\\/])/);
  let text = name;
  for (let dropped = 1; measure(text) > cells && dropped < parts.length; dropped++)
    text = `…${parts.slice(dropped).join('')}`;
  return truncate(text, cells, '…');
}

export function usageChart(rows: readonly Row[], total: Row, layout: Layout): string[] {
  const { by, days, columns, env } = layout;
  if (rows.length === 0)
    return [`No spending is known ${days === 1 ? 'today' : `in the last ${days} days`}.`];
  const named: [string, Row][] =
    by === 'day'
      ? everyDay(rows, layout)
      : rows.map((row) => [cleanText(shortPath(row.key ?? '', env)).trim() || '(unknown)', row]);
  const duration = durationIn(LINE_WORDS);
  const most = Math.max(...rows.map((row) => row.usd));
  const lineOf = ([name, row]: [string, Row]) => ({
    name,
    cost: MARKS[row.accuracy] + usd(row.usd),
    work: row.workS > 0 ? duration(Math.max(1, row.workS) * 1000) : '-',
    share: row === total ? 0 : row.usd / most,
  });
  const lines = [
    { name: TITLES[by], cost: 'Cost', work: 'Work', share: 0 },
    ...named.map(lineOf),
    lineOf([days === 1 ? 'Today' : `Last ${days} days`, total]),
  ];

  const widest = (column: 'name' | 'cost' | 'work'): number =>
    Math.max(...lines.map((line) => measure(line[column])));
  const [costCells, workCells] = [widest('cost'), widest('work')];
  const room = columns - costCells - workCells - 3 * GAP.length;
  const nameCells = Math.min(widest('name'), Math.max(MIN_NAME_CELLS, room - BAR_CELLS / 2));
  const barCells = Math.min(BAR_CELLS, room - nameCells);
  const table = lines.map(({ name, cost, work, share }) => {
    const label = shortened(name, nameCells);
    const padded = label + ' '.repeat(nameCells - measure(label));
    return [padded, cost.padStart(costCells), work.padStart(workCells), bar(share, barCells)]
      .join(GAP)
      .trimEnd();
  });
  const notes = [...new Set(rows.flatMap(({ accuracy }) => NOTES[accuracy] ?? []))];
  return notes.length > 0 ? [...table, '', ...notes] : table;
}
