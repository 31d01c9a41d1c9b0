const GROUPINGS = ['day', 'project', 'model'] as const;
const MAX_DAYS = 366;

export type Grouping = (typeof GROUPINGS)[number];

export interface UsageFlags {
  by?: string;
  days?: string;
  json?: boolean;
}

export interface UsageRequest {
  by: Grouping;
  days: number;
}

export function requestOf({ by = 'day', days = '7' }: UsageFlags): UsageRequest {
  const grouping = GROUPINGS.find((known) => known === by.toLowerCase());
  if (!grouping) throw new Error(`--by takes day, project or model, not "${by}".`);
  if (!/^\d+$/.test(days) || Number(days) < 1 || Number(days) > MAX_DAYS)
    throw new Error(`--days takes a whole number from 1 to ${MAX_DAYS}, not "${days}".`);
  return { by: grouping, days: Number(days) };
}
