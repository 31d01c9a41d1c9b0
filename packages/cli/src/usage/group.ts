import { type Accuracy, startOfDay, totalOf } from '@statusline-kit/segment-cost/commands';
import type { Usage } from './gather';
import type { Grouping } from './request';

export interface Row {
  /** `null` when the project or the model is not known. */
  key: string | null;
  usd: number;
  workS: number;
  accuracy: Accuracy;
}

export function dayKey(at: number): string {
  const date = new Date(at);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
}

const PARTS: Record<Grouping, (usage: Usage) => [key: string | null, part: Usage][]> = {
  day: (usage) => [[dayKey(usage.at), usage]],
  project: (usage) => [[usage.project, usage]],
  model: (usage) =>
    usage.shares.map(([model, share]) => [
      model,
      { ...usage, usd: usage.usd * share, workMs: usage.workMs * share },
    ]),
};

/** The sum of a period that begins at `start`. */
export function rowOf(key: string | null, all: readonly Usage[], start: number): Row {
  const workS = Math.round(all.reduce((sum, { workMs }) => sum + workMs, 0)) / 1000;
  return { key, workS, ...totalOf(all, start) };
}

/** Days come in their order, and the others dearest first. */
export function group(all: readonly Usage[], by: Grouping): Row[] {
  const groups = new Map<string | null, Usage[]>();
  for (const [key, part] of all.flatMap(PARTS[by])) {
    const parts = groups.get(key) ?? [];
    groups.set(key, parts);
    parts.push(part);
  }
  const isRough = ({ from, at, hasRoughShares }: Usage): boolean =>
    (from < at && from < startOfDay(at)) || (by === 'model' && hasRoughShares);
  const rows = [...groups].map(([key, parts]): Row => {
    const row = rowOf(key, parts, 0);
    return parts.some(isRough) ? { ...row, accuracy: 'about' } : row;
  });
  return rows.sort((a, b) => (by === 'day' ? 0 : b.usd - a.usd) || (String(a.key) < String(b.key) ? -1 : 1));
}
