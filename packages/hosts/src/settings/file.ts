import { readFileSync, statSync } from 'node:fs';
import { hasCode, messageOf, replaceFile } from '@statusline-kit/core/internal';
import type { SettingsSyntax } from '../host';

const MAX_SETTINGS_BYTES = 8 * 1024 * 1024;

export interface Settings {
  file: string;
  /** The whole file; `syntax.empty` where it is missing or blank. */
  text: string;
  /** The JSON text of its status line. */
  statusLine: string | null;
}

function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return '';
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size > MAX_SETTINGS_BYTES) throw new Error('it is over 8 MiB');
  // Decoding loosely would replace the bytes that are not UTF-8, and the edit would then lose them.
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
}

/** Throws an error that names the file and the cause when it cannot be read as settings. */
export function readSettings(file: string, syntax: SettingsSyntax): Settings {
  try {
    const found = readText(file);
    const text = found.trim() ? found : syntax.empty;
    return { file, text, statusLine: syntax.read(text) };
  } catch (error) {
    const cause = hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA')
      ? 'it is not saved as UTF-8'
      : messageOf(error);
    throw new Error(`Cannot read ${file}: ${cause}. Correct the file, then run this command again.`, {
      cause,
    });
  }
}

/** Sets or removes the status line in the file as it is now: the host may have saved it since we read it. */
export function saveStatusLine(file: string, syntax: SettingsSyntax, json: string | null): void {
  const text = syntax.write(readSettings(file, syntax).text, json);
  try {
    replaceFile(file, text);
  } catch (error) {
    throw new Error(
      `Cannot write ${file}: ${messageOf(error)}. Put that right, then run this command again.`,
    );
  }
}
