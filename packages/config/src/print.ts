/** Writes configs and their values as text, for `init`, `import` and the editor. */
import { extname } from 'node:path';
import type { CommonOptions, Config } from '@statusline-kit/core';
import { stringify } from 'yaml';

const LINE_WIDTH = 100;
const YAML_WORDS = /^(true|false|null|yes|no|on|off|y|n)$/i;
const CODE_EXTENSIONS = ['.ts', '.mts', '.js', '.mjs', '.cjs'];

export type Value = string | number | boolean | null | readonly Value[] | { readonly [key: string]: Value };

export interface Dialect {
  format: 'code' | 'json' | 'yaml';
  prefersDoubleQuotes?: boolean;
}

/** A segment as a data config lists it. */
export interface DataEntry extends Pick<CommonOptions, 'priority' | 'display'> {
  use: string;
  [option: string]: unknown;
}

/** A config that is all data. */
export interface DataConfig<Entry extends DataEntry = DataEntry> extends Omit<Config, 'lines'> {
  lines: Entry[][];
}

const CODE: Dialect = { format: 'code' };

/** What a config calls a segment's factory: its name in camel case. */
export function factoryName(segmentName: string): string {
  return segmentName.replace(/[^a-z\d]+(.?)/gi, (_, next: string) => next.toUpperCase());
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

function printString({ format, prefersDoubleQuotes }: Dialect, value: string): string {
  const quoted = JSON.stringify(value);
  if (format === 'yaml')
    return /^[a-z][\w./-]*( [\w./-]+)*$/i.test(value) && !YAML_WORDS.test(value) ? value : quoted;
  return format === 'json' || prefersDoubleQuotes || /['"]/.test(value) ? quoted : `'${quoted.slice(1, -1)}'`;
}

export function printKey(dialect: Dialect, key: string): string {
  return dialect.format === 'code' && /^[a-z_$][\w$]*$/i.test(key) ? key : printString(dialect, key);
}

/** A value on one line. */
export function printValue(dialect: Dialect, value: Value): string {
  if (typeof value === 'string') return printString(dialect, value);
  if (value === null || typeof value !== 'object') return String(value);
  if (isList(value)) return `[${value.map((item) => printValue(dialect, item)).join(', ')}]`;
  const entries = Object.entries(value).map(
    ([key, item]) => `${printKey(dialect, key)}: ${printValue(dialect, item)}`,
  );
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

/** Items between brackets: on one line if that fits, or else one to a line. Each is given its indent. */
function enclosed(
  open: string,
  items: ((indent: string) => string)[],
  close: string,
  indent: string,
): string {
  const inOneLine = open + items.map((item) => item('')).join(', ') + close;
  if (indent.length + inOneLine.length <= LINE_WIDTH && !inOneLine.includes('\n')) return inOneLine;
  const inner = `${indent}  `;
  return [open.trim(), ...items.map((item) => `${inner}${item(inner)},`), indent + close.trim()].join('\n');
}

function printWrapped(value: Value, indent: string, before = '', after = ''): string {
  if (value === null || typeof value !== 'object' || Object.keys(value).length === 0)
    return before + printValue(CODE, value) + after;
  if (isList(value))
    return enclosed(
      `${before}[`,
      value.map((item) => (at) => printWrapped(item, at)),
      `]${after}`,
      indent,
    );
  const entries = Object.entries(value).map(
    ([key, item]) =>
      (at: string) =>
        printWrapped(item, at, `${printKey(CODE, key)}: `),
  );
  return enclosed(`${before}{ `, entries, ` }${after}`, indent);
}

type PlainConfig = Record<string, Value> & { lines: (Record<string, Value> & { use: string })[][] };

function printCode({ lines, ...settings }: PlainConfig, isCommonJs: boolean, comment: string): string[] {
  const call =
    ({ use, ...options }: PlainConfig['lines'][number][number]) =>
    (indent: string): string =>
      Object.keys(options).length > 0
        ? printWrapped(options, indent, `${factoryName(use)}(`, ')')
        : `${factoryName(use)}()`;
  const names = [...new Set([...lines.flat().map(({ use }) => factoryName(use)), 'defineConfig'])].sort();
  const [open, close] = isCommonJs
    ? ['const { ', " } = require('statusline-kit');"]
    : ['import { ', " } from 'statusline-kit';"];
  return [
    enclosed(
      open,
      names.map((name) => () => name),
      close,
      '',
    ),
    '',
    `// ${comment}`,
    `${isCommonJs ? 'module.exports =' : 'export default'} defineConfig({`,
    ...Object.entries(settings).map(([key, value]) => `  ${printWrapped(value, '  ', `${key}: `, ',')}`),
    '  lines: [',
    ...lines.map((row) => `    ${enclosed('[', row.map(call), '],', '    ')}`),
    '  ],',
    '});',
  ];
}

/** A whole config, in the language that the file's extension names. `typesLine` begins one that is code. */
export function printConfig(
  config: DataConfig,
  file: string,
  { comment, typesLine }: { comment: string; typesLine: string | null },
): string {
  const extension = extname(file).toLowerCase();
  // This drops the keys that are undefined.
  const plain: PlainConfig = JSON.parse(JSON.stringify(config));
  if (extension === '.json') return `${JSON.stringify(plain, null, 2)}\n`;
  if (extension === '.yaml' || extension === '.yml')
    return `# ${comment}\n${stringify(plain, { lineWidth: 0 })}`;
  if (!CODE_EXTENSIONS.includes(extension))
    throw new Error(
      `The name of ${file} must end in one of ${CODE_EXTENSIONS.join(', ')}, .json, .yaml, .yml.`,
    );
  return [...(typesLine ? [typesLine] : []), ...printCode(plain, extension === '.cjs', comment), ''].join(
    '\n',
  );
}
