import type { Span, Style } from '../api/content';
import { applySgr } from './sgr';

/** Every kind of escape sequence, in its 7-bit and 8-bit spelling. One that is cut short ends with its row. */
const ESCAPES = [
  String.raw`(?:\x1b\[|\x9b)(?<parameters>[0-?]*)(?<action>[ -/]*[@-~]?)`,
  String.raw`(?:\x1b\]|\x9d)(?<command>[^\x07\x1b\x9c]*)(?:\x07|\x9c|\x1b\\)?`,
  String.raw`(?:\x1b[PX^_]|[\x90\x98\x9e\x9f])[^\x1b\x9c]*(?:\x9c|\x1b\\)?`,
  String.raw`\x1b[ -/]*[0-~]?`,
];
const TEXT = String.raw`(?<text>[^\x1b\x90\x98\x9b\x9d-\x9f]+)`;

/**
 * Reads what a program printed as rows of spans, keeping colours and links and dropping every other escape.
 * As in Claude Code, rows are trimmed, blank ones are left out, and a colour runs on until it is closed.
 */
export function parseTerminalOutput(output: string): Span[][] {
  const token = new RegExp([TEXT, ...ESCAPES].join('|'), 'g');
  const rows: Span[][] = [];
  let style: Style = {};
  for (const line of output.split('\n')) {
    const row: Span[] = [];
    let link = '';
    for (const { groups = {} } of line.trim().matchAll(token)) {
      const { text, parameters = '', action, command } = groups;
      if (text) row.push({ ...style, text: text.replaceAll('\t', ' '), ...(link && { link }) });
      else if (action === 'm' && /^[\d;:]*$/.test(parameters)) style = applySgr(style, parameters);
      else if (command?.startsWith('8;')) link = command.split(';').slice(2).join(';');
    }
    if (row.some((span) => span.text.trim())) rows.push(row);
  }
  return rows;
}
