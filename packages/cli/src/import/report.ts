import { builtIns } from '@statusline-kit/config';
import type { Segment } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';
import type { Conversion, DataConfig, Entry, Outcome } from '@statusline-kit/import';
import { text } from '@statusline-kit/segment-basic';
import { openStage, situations } from '@statusline-kit/testing/preview';
import { counted, table } from '../output/report';
import { indented, terminalColumns } from '../output/terminal';

/** The file may be a stranger's, so none of its commands runs before the user has seen them. */
function segmentOf({ use, ...options }: Entry): Segment | undefined {
  const { priority, display } = options;
  return use === 'command' ? text({ text: '[command]', priority, display }) : builtIns.get(use)?.(options);
}

/** The config's rows in a sample session. */
export async function sampleOf({ lines, ...settings }: DataConfig, env: Env): Promise<string[]> {
  const config = { ...settings, lines: lines.map((row) => row.map(segmentOf)) };
  const frame = await openStage(env).drawSituation(situations['mid-turn'], {
    config,
    columns: terminalColumns(),
  });
  return indented(frame.lines);
}

function section(title: string, rows: readonly string[]): string[] {
  return rows.length > 0 ? ['', title, ...new Set(rows)] : [];
}

/** How many widgets were carried, and each that was not or that differs. */
export function summaryOf({ config, widgets, notes }: Conversion): string[] {
  const rowsOf = (some: Outcome[]): string[] =>
    table(some.map(({ type, note }) => [type || '?', note ?? '']));
  const left = widgets.filter(({ as }) => as === null);
  const commands = config.lines.flat().filter(({ use }) => use === 'command');
  return [
    `Carried ${widgets.length - left.length} of ${counted(widgets.length, 'widget')}.`,
    ...notes,
    ...section('Not carried:', rowsOf(left)),
    ...section(
      'Carried, with a difference:',
      rowsOf(widgets.filter(({ as, note }) => as !== null && note !== null)),
    ),
    ...section('The line runs these commands:', indented(commands.map(({ command }) => String(command)))),
  ];
}
