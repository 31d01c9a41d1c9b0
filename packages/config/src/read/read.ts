import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode } from '@statusline-kit/core/internal';
import { watchPackage } from '../compile/lookup';
import type { Sources } from '../compile/sources';
import { translate } from './data';
import { isDataFile, parseData } from './parse';
import { MAX_CONFIG_BYTES } from './search';

/** A config file that has been read, and nothing more. */
export interface ConfigSource {
  /** Its real path, from which its imports are found. */
  file: string;
  /** Its source, or the code made from its data. */
  text: string;
  isData: boolean;
  needsBundling: boolean;
  /** Whether drawing it would run anything but built-in segments. */
  needsTrust: boolean;
  problems: string[];
}

export function readText(file: string, sources: Sources): string {
  const bytes = sources.read(file);
  if (bytes.length > MAX_CONFIG_BYTES) throw new Error('is over 1 MiB, which is the limit.');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    if (!hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA')) throw error;
    throw new Error('is not UTF-8 text. Save it again as UTF-8.');
  }
}

/** Throws a message for the user when the file cannot be read, or is data that does not parse. */
export function readConfig(path: string, state: string, sources: Sources): ConfigSource {
  if (!sources.watch(path)) throw new Error('no such file.');
  const file = realpathSync.native(path);
  return sourceOf({ path, file, text: readText(file, sources) }, state, sources);
}

/** The same for a text that need not be saved. `file` is the real path of `path`. */
export function sourceOf(
  { path, file, text }: { path: string; file: string; text: string },
  state: string,
  sources: Sources,
): ConfigSource {
  // As an editor leaves it halfway through saving. It must not become the last good config.
  if (text.trim() === '') throw new Error('is empty. Delete it, or give it some lines.');
  if (!isDataFile(path))
    return { file, text, isData: false, needsBundling: true, needsTrust: true, problems: [] };

  const isInstalled = (name: string): boolean => watchPackage(name, dirname(file), state, sources);
  const { code, importsPackages, runsCommand, problems } = translate(parseData(path, text), isInstalled);
  const needsTrust = importsPackages || runsCommand;
  return { file, text: code, isData: true, needsBundling: importsPackages, needsTrust, problems };
}
