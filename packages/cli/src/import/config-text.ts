import { extname } from 'node:path';
import { inspect } from 'node:util';
import { stringify } from 'yaml';
import { factoryName } from '../factory-name';
import type { DataConfig, Entry } from './entry';

const LINE_WIDTH = 100;
const HEADING = 'Imported from ccstatusline.';

type Writer = (config: DataConfig, typesLine: string | null) => string;

function inCode(value: unknown, indent: string): string {
  const breakLength = LINE_WIDTH - indent.length;
  const options = { depth: null, maxArrayLength: null, maxStringLength: null, compact: 5, breakLength };
  return inspect(value, options).replaceAll('\n', `\n${indent}`);
}

function code(imports: (names: string) => string, exported: string): Writer {
  return ({ lines, ...settings }, typesLine) => {
    const call = ({ use, ...options }: Entry): string => {
      return `      ${factoryName(use)}(${Object.keys(options).length > 0 ? inCode(options, '      ') : ''}),`;
    };
    const names = new Set([...lines.flat().map(({ use }) => factoryName(use)), 'defineConfig']);
    return [
      ...(typesLine ? [typesLine] : []),
      imports([...names].sort().join(', ')),
      '',
      `// ${HEADING}`,
      `${exported} defineConfig({`,
      ...Object.entries(settings).map(([key, value]) => `  ${key}: ${inCode(value, '  ')},`),
      '  lines: [',
      ...lines.flatMap((row) => ['    [', ...row.map(call), '    ],']),
      '  ],',
      '});',
      '',
    ].join('\n');
  };
}

const esm = code((names) => `import { ${names} } from 'statusline-kit';`, 'export default');
const yaml: Writer = (config) => `# ${HEADING}\n${stringify(config, { lineWidth: 0 })}`;

const WRITERS: ReadonlyMap<string, Writer> = new Map([
  ['.ts', esm],
  ['.mts', esm],
  ['.js', esm],
  ['.mjs', esm],
  ['.cjs', code((names) => `const { ${names} } = require('statusline-kit');`, 'module.exports =')],
  ['.json', (config) => `${JSON.stringify(config, null, 2)}\n`],
  ['.yaml', yaml],
  ['.yml', yaml],
]);

/** The config in the language that the file's extension names. `typesLine` begins one that is code. */
export function configText(config: DataConfig, file: string, typesLine: string | null): string {
  const write = WRITERS.get(extname(file).toLowerCase());
  if (!write) throw new Error(`The name of ${file} must end in one of ${[...WRITERS.keys()].join(', ')}.`);
  // This drops the keys that are undefined.
  return write(JSON.parse(JSON.stringify(config)), typesLine);
}
