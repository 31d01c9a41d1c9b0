/** A tally as JSON rows, which is how summaries and the archive hold it. Anything read back may be damaged. */
import { type Cell, cellsOf, type Reading, type Source, type Stretch, type Tally } from './tally';

export type CounterRow = [id: string, ...Stretch];
type SpentRow = [...Source, cells: Cell[]];
/** A number is a lost slot. */
export type Row = CounterRow | SpentRow | number;

export const isAmount = (value: unknown): value is number =>
  typeof value === 'number' && value >= 0 && Number.isFinite(value);
const isAmountOrNull = (value: unknown): boolean => value === null || isAmount(value);
const isNameOrNull = (value: unknown): boolean => value === null || typeof value === 'string';

/** A name and four amounts, which is how a reading and a counter both begin. */
function hasHead(value: unknown): value is unknown[] {
  return (
    Array.isArray(value) && typeof value[0] === 'string' && [1, 2, 3, 4].every((at) => isAmount(value[at]))
  );
}

export function isReading(value: unknown): value is Reading {
  if (!hasHead(value)) return false;
  const detail = value[5];
  return (
    value.length === 5 ||
    (Array.isArray(detail) && isAmountOrNull(detail[0]) && isNameOrNull(detail[1]) && isNameOrNull(detail[2]))
  );
}

export const isCounterRow = (value: unknown): value is CounterRow =>
  hasHead(value) && value.slice(5).every(isAmountOrNull);

const isCell = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 3 && value.every(isAmount);

function isSpentRow(value: unknown): value is SpentRow {
  return (
    Array.isArray(value) &&
    Array.isArray(value[3]) &&
    value.slice(0, 3).every(isNameOrNull) &&
    value[3].every(isCell)
  );
}

export function rowsOf({ counters, spent, lost }: Tally): Row[] {
  return [
    ...[...counters].map(([id, stretch]): Row => [id, ...stretch]),
    ...[...spent.values()].map(({ source, cells }): Row => [...source, [...cells.values()]]),
    ...lost,
  ];
}

/** Adds rows to a tally, and says whether all were sound. A row that it already has changes nothing. */
export function addRows(tally: Tally, rows: readonly unknown[]): boolean {
  let isWhole = true;
  for (const row of rows) {
    if (isAmount(row)) {
      tally.lost.add(row);
    } else if (isCounterRow(row)) {
      const [id, ...stretch] = row;
      tally.counters.set(id, stretch);
    } else if (isSpentRow(row)) {
      const [session, project, model, added] = row;
      const cells = cellsOf(tally, [session, project, model]);
      for (const cell of added) if (cell[1] > (cells.get(cell[0])?.[1] ?? 0)) cells.set(cell[0], cell);
    } else {
      isWhole = false;
    }
  }
  return isWhole;
}
