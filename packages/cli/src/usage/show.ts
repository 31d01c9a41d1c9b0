/** `statusline usage`. Loading the other commands would take longer than it does, so it has a bundle of its own. */
import { controlsIn, messageOf } from '@statusline-kit/core/internal';
import { startOfDay } from '@statusline-kit/segment-cost/commands';
import { printable } from '../output/report';
import { exitCleanlyWhenStopped, print, terminalColumns } from '../output/terminal';
import { usageChart } from './chart';
import { gatherUsage } from './gather';
import { group, type Row, rowOf } from './group';
import { requestOf, type UsageFlags } from './request';

function asJson(rows: readonly Row[]): string {
  const json = JSON.stringify(
    rows.map(({ key, usd, workS, accuracy }) => ({ key, usd, workS, partial: accuracy !== 'exact' })),
  );
  // JSON leaves some characters as they are that a terminal obeys.
  return [...new Set(controlsIn(json))].reduce(
    (text, control) => text.replaceAll(control, `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`),
    json,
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
