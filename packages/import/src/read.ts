import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { type Env, homeDir, messageOf } from '@statusline-kit/core/internal';
import { createScanner, type ParseError, parse, visit } from 'jsonc-parser';
import { SETTINGS, type Settings } from './settings';

const MAX_BYTES = 1024 * 1024;
const MAX_WIDGETS = 500;
/** `lines`, the row and the place in it. */
const WIDGET_DEPTH = 3;

export interface Reading {
  settings: Settings;
  /** The file ends early, so `settings` holds only what came before that. */
  isCutShort: boolean;
}

/** Where ccstatusline keeps its settings. Its first versions kept them beside Claude Code's. */
export function settingsFile(env: Env): string {
  const usual = join(homeDir(env), '.config', 'ccstatusline', 'settings.json');
  const first = join(homeDir(env), '.claude', 'ccstatusline.json');
  return existsSync(usual) || !existsSync(first) ? usual : first;
}

function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats)
    throw new Error('does not exist. Name the settings file of ccstatusline: statusline import FILE');
  if (stats.isDirectory()) throw new Error('is a folder. Name the settings.json in it.');
  if (stats.size > MAX_BYTES) throw new Error('is over 1 MiB, which is too large for a settings file.');
  // The decoder drops a byte-order mark.
  return new TextDecoder().decode(readFileSync(file));
}

/** Whether nothing is wrong before the last token, and an object is left open after it. */
function endsEarly(text: string, errors: readonly ParseError[]): boolean {
  const scanner = createScanner(text, true);
  let lastTokenAt = 0;
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) lastTokenAt = scanner.getTokenOffset();
  const offsets = errors.map(({ offset }) => offset);
  return (
    text.trimStart().startsWith('{') &&
    offsets.includes(text.length) &&
    offsets.every((offset) => offset >= lastTokenAt)
  );
}

/** Half a widget could be half a command, so the text is taken back to the end of the last whole one. */
function withoutHalfWidget(text: string): string {
  let end = 0;
  const open: boolean[] = [];
  visit(text, {
    onObjectBegin: (_offset, _length, _line, _column, pathOf) => {
      const path = pathOf();
      open.push(path[0] === 'lines' && path.length > WIDGET_DEPTH);
    },
    onObjectEnd: (offset) => {
      const isInsideWidget = open.pop();
      if (!isInsideWidget && text[offset] === '}') end = offset + 1;
    },
  });
  return text.slice(0, end);
}

function parseSettings(text: string): Reading {
  if (text.trim() === '') throw new Error('is empty, so there is nothing to import.');
  const errors: ParseError[] = [];
  const whole: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  const isCutShort = endsEarly(text, errors);
  if (error && !isCutShort) {
    throw new Error(`is not valid JSON at line ${text.slice(0, error.offset).split('\n').length}.`);
  }
  const data: unknown = isCutShort ? parse(withoutHalfWidget(text)) : whole;
  // The first versions had one row, under another name.
  const lines = isFields(data) && (data.lines ?? (data.items && [data.items]));
  const count = Array.isArray(lines) ? lines.filter(Array.isArray).flat().length : 0;
  if (!isFields(data) || count === 0) {
    throw new Error(
      isCutShort
        ? 'is not valid JSON: it is cut short before its first widget.'
        : 'has no widgets under "lines". Is it the settings file of ccstatusline?',
    );
  }
  if (count > MAX_WIDGETS) throw new Error(`has ${count} widgets. The limit is ${MAX_WIDGETS}.`);
  return { settings: SETTINGS.parse({ ...data, lines }), isCutShort };
}

/** Throws a message that names the file and what is wrong with it. */
export function readSettings(file: string): Reading {
  try {
    return parseSettings(readText(file));
  } catch (error) {
    const isSystem = error instanceof Error && 'code' in error;
    throw new Error(`${file} ${isSystem ? 'cannot be read: ' : ''}${messageOf(error)}`);
  }
}
