/** In `config.toml` a status line is three settings. As JSON, it has the TOML source of each that is set. */
import { type Fields, fieldAt, isFields } from '@statusline-kit/core';
import { quote } from 'shlex';
import type { SettingsSyntax } from '../../host';
import { fieldsIn, fieldsOf, stringOf } from '../../records/values';
import { PROVIDER } from '../names';
import { disownTables, type Path, put, remove, sourceAt, valuesOf } from './toml';

export const PATHS = {
  feature: ['features', 'tui_extensions_statusline'],
  provider: ['tui', 'status_line_provider'],
  server: ['mcp_servers', PROVIDER.server],
} satisfies Record<string, Path>;

/** The value that some source stands for. */
export function parseValue(source: unknown): unknown {
  return typeof source === 'string' ? valuesOf(`value = ${source}`).value : undefined;
}

export function isOurProvider(provider: unknown): boolean {
  return fieldAt(provider, 'server') === PROVIDER.server && fieldAt(provider, 'tool') === PROVIDER.tool;
}

function write(text: string, statusLine: string | null): string {
  const wanted = fieldsIn(statusLine ?? '');
  const chosen = parseValue(sourceAt(text, PATHS.provider));
  // A line that the user has picked in Codex since ours was installed outlasts it.
  const isChosenSince =
    !isOurProvider(parseValue(wanted.provider)) && chosen !== undefined && !isOurProvider(chosen);
  const written = Object.entries(PATHS)
    .filter(([part]) => part === 'server' || !isChosenSince)
    .reduce((edited, [part, path]) => {
      const source = stringOf(wanted[part]);
      return source === null ? remove(edited, path) : put(edited, path, source, part === 'server');
    }, text);
  return wanted.server ? written : disownTables(written);
}

function quoted(word: string): string {
  return process.platform === 'win32' && /[^\w-]/.test(word)
    ? `"${word.replaceAll('\\', '/')}"`
    : quote(word);
}

/** Codex runs no shell. This is the line that would run the same in one. */
function commandLineOf({ command, args }: Fields): string | null {
  const words = [command === '/bin/sh' ? 'sh' : command, ...(Array.isArray(args) ? args : [])];
  return stringOf(command) && words.map((word) => quoted(String(word))).join(' ');
}

export const syntax: SettingsSyntax = {
  empty: '',
  read(text) {
    const values = valuesOf(text);
    const odd = Object.values(PATHS).find(([table = '']) => !isFields(values[table] ?? {}));
    if (odd) throw new Error(`its "${odd[0]}" is not a table`);
    const sources = Object.entries(PATHS).map(([part, path]) => [part, sourceAt(text, path)]);
    return sources.some(([, source]) => source) ? JSON.stringify(Object.fromEntries(sources)) : null;
  },
  write,
  format: (_text, value) => JSON.stringify(value),
  commandOf(statusLine) {
    const { server, provider } = fieldsIn(statusLine ?? '');
    const other = stringOf(fieldAt(parseValue(provider), 'server'));
    return commandLineOf(fieldsOf(parseValue(server))) ?? (other && `MCP server ${other}`);
  },
  byHand: (value) =>
    write('', JSON.stringify(value))
      .trimEnd()
      .replace(/\n(?=.)/g, '\n  '),
};
