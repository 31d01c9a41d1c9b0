import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { type Env, hasCode, messageOf, replaceFile } from '@statusline-kit/core/internal';
import { claudeDir } from '../paths';
import { statusLineText, withStatusLine } from './text';

const MAX_SETTINGS_BYTES = 8 * 1024 * 1024;

export interface Settings {
  file: string;
  /** The whole file; an empty object where it is missing or blank. */
  text: string;
  /** The JSON text of `statusLine`. */
  statusLine: string | null;
}

export function userSettingsFile(env: Env): string {
  return join(claudeDir(env), 'settings.json');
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
export function readSettings(file: string): Settings {
  try {
    const found = readText(file);
    const text = found.trim() ? found : '{}\n';
    return { file, text, statusLine: statusLineText(text) };
  } catch (error) {
    const cause = hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA')
      ? 'it is not saved as UTF-8'
      : messageOf(error);
    throw new Error(`Cannot read ${file}: ${cause}. Correct the file, then run this command again.`, {
      cause,
    });
  }
}

/** The shell command in the JSON text of a `statusLine`. */
export function commandOf(statusLine: string | null): string | null {
  const value: unknown = JSON.parse(statusLine ?? 'null');
  return isFields(value) && typeof value.command === 'string' && value.command.trim() ? value.command : null;
}

/** Sets or removes `statusLine` in the file as it is now: Claude Code may have saved it since we read it. */
export function saveStatusLine(file: string, json: string | null): void {
  const text = withStatusLine(readSettings(file).text, json);
  try {
    replaceFile(file, text);
  } catch (error) {
    throw new Error(
      `Cannot write ${file}: ${messageOf(error)}. Put that right, then run this command again.`,
    );
  }
}
