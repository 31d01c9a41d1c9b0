import { extname } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { defaultLoaders } from 'cosmiconfig';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';

const MAX_VALUES = 20_000;

export function isDataFile(file: string): boolean {
  return /\.(jsonc?|ya?ml)$/i.test(file);
}

function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return data;
  const line = text.slice(0, error.offset).split(/\r\n?|\n/).length;
  const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
  throw new Error(`line ${line}: not valid JSON: ${cause.toLowerCase()}.`);
}

/**
 * Only cosmiconfig's loader is used. Creating an explorer would run `.config/config.js` from the working
 * folder, and loading through one would run whatever `$import` names.
 */
function parseYaml(file: string, text: string): unknown {
  try {
    return defaultLoaders['.yaml'](file, text);
  } catch (error) {
    if (!isFields(error) || !isFields(error.mark)) throw error;
    throw new Error(`line ${Number(error.mark.line) + 1}: not valid YAML: ${error.reason}.`);
  }
}

/** The plain data in a JSON or YAML config. Throws a message for the user. */
export function parseData(file: string, text: string): unknown {
  const data = /json/i.test(extname(file)) ? parseJson(text) : parseYaml(file, text);
  let values = 0;
  // A few YAML aliases can stand for billions of values.
  const json = JSON.stringify(data ?? {}, (key, value: unknown) => {
    if (++values > MAX_VALUES) throw new Error(`holds over ${MAX_VALUES} values, which is the limit.`);
    return key === '__proto__' ? undefined : value;
  });
  return JSON.parse(json);
}
