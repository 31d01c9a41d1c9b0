import { extname } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { defaultLoaders } from 'cosmiconfig';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import {
  codeFence,
  givenTwice,
  jsonSlipAt,
  lineAt,
  oddYamlSpace,
  repeatedJsonKey,
  unquotedYamlColor,
} from './slips';

const MAX_VALUES = 20_000;

export function isDataFile(file: string): boolean {
  return /\.(jsonc?|ya?ml)$/i.test(file);
}

function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    const inGeneral = `line ${lineAt(text, error.offset)}: not valid JSON: ${cause.toLowerCase()}.`;
    throw new Error(jsonSlipAt(text, error.offset, error.length) ?? inGeneral);
  }
  const repeat = repeatedJsonKey(text);
  if (repeat) throw new Error(repeat);
  return data;
}

function parseYaml(file: string, text: string): unknown {
  const space = oddYamlSpace(text);
  if (space) throw new Error(space);
  try {
    return defaultLoaders['.yaml'](file, text);
  } catch (error) {
    if (!isFields(error) || !isFields(error.mark)) throw error;
    const line = Number(error.mark.line) + 1;
    const key = /^[\w$]+/.exec(text.slice(Number(error.mark.position)))?.[0];
    if (key && error.reason === 'duplicated mapping key') throw new Error(givenTwice(line, key));
    throw new Error(unquotedYamlColor(text) ?? `line ${line}: not valid YAML: ${error.reason}.`);
  }
}

/** The plain data in a JSON or YAML config. Throws a message for the user. */
export function parseData(file: string, text: string): unknown {
  const fence = codeFence(text);
  if (fence) throw new Error(fence);
  const isJson = /json/i.test(extname(file));
  const data = isJson ? parseJson(text) : parseYaml(file, text);
  let values = 0;
  let hasGap = false;
  // A few YAML aliases can stand for billions of values.
  const json = JSON.stringify(data ?? {}, (key, value: unknown) => {
    if (++values > MAX_VALUES) throw new Error(`holds over ${MAX_VALUES} values, which is the limit.`);
    hasGap ||= value === null;
    return key === '__proto__' ? undefined : value;
  });
  const color = !isJson && hasGap && unquotedYamlColor(text);
  if (color) throw new Error(color);
  return JSON.parse(json);
}
