import { extname } from 'node:path';
import { isDataFile } from '@statusline-kit/config/manage';
import { parseCode } from './code';
import { parseJson } from './json';
import { type Format, Refusal, type Source } from './tree';
import { parseYaml } from './yaml';

const PARSERS = { code: parseCode, json: parseJson, yaml: parseYaml };

export function formatOf(file: string): Format {
  if (!isDataFile(file)) return 'code';
  return /json/i.test(extname(file)) ? 'json' : 'yaml';
}

export function parseSource(text: string, format: Format): Source {
  const root = PARSERS[format](text);
  if (root?.kind === 'map') return { text, format, root };
  throw new Refusal('its config is not written out as an object, so only a text editor can change it.');
}
