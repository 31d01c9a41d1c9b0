import { parse } from '@ansi-tools/parser';
import type { Span, Style } from '../api/content';
import { applySgr } from './sgr';

/**
 * Reads what a program printed as rows of spans, keeping colours and links and dropping every other escape.
 * As a host would have it, rows are trimmed, blank ones are left out, and a colour runs on until it is closed.
 */
export function parseTerminalOutput(output: string): Span[][] {
  const rows: Span[][] = [];
  let style: Style = {};
  for (const line of output.split('\n')) {
    const row: Span[] = [];
    let link = '';
    for (const code of parse(line.trim())) {
      if (code.type === 'TEXT')
        row.push({ ...style, text: code.raw.replaceAll('\t', ' '), ...(link && { link }) });
      else if (code.type === 'CSI' && code.command === 'm')
        style = applySgr(style, code.parameterGroups ?? code.params.map((each) => [each]));
      else if (code.type === 'OSC' && code.command === '8') link = code.params.slice(1).join(';');
    }
    if (row.some((span) => span.text.trim())) rows.push(row);
  }
  return rows;
}
