/** `statusline usage`. Loading the other commands would take longer than it does, so it has a bundle of its own. */
import { messageOf } from '@statusline-kit/core/internal';
import { startOfDay } from '@statusline-kit/segment-cost/commands';
import { printableJson } from '../output/json';
import { printable } from '../output/report';
import { exitCleanlyWhenStopped, print, terminalColumns } from '../output/terminal';
import { usageChart } from './chart';
import { gatherUsage } from './gather';
import { group, type Row, rowOf } from './group';
import { requestOf, type UsageFlags } from './request';

function asJson(rows: readonly Row[]): string {
  return printableJson(
    rows.map(({ key, usd, workS, accuracy }) => ({ key, usd, workS, partial: accuracy !== 'exact' })),
  );
}

function linesFor(flags: UsageFlags): string[] {
  const { env } = process;
  const now = Date.now();
  const request = requestOf(flags);
  const from = startOfDay(now, 1 - request.days);
  const all = gatherUsage(env, from, now);
  const rows = group(all, request.by);
  if (flags.json) return [asJson(rows)];
  return usageChart(rows, rowOf(null, all, from), { ...request, now, env, columns: terminalColumns() });
}

export async function showUsage(flags: UsageFlags): Promise<void> {
  exitCleanlyWhenStopped();
  try {
    await print(linesFor(flags));
  } catch (error) {
    console.error(printable(`statusline: ${messageOf(error)}`));
    process.exitCode = 1;
  }
}
