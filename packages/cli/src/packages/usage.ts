import * as kit from '@statusline-kit/config/kit';
import { factoryName } from '@statusline-kit/config/manage';
import type { ExportedFactory } from './inspect';

const RESERVED_WORDS = `await break case catch class const continue debugger default delete do else enum export
  extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof var void while with yield`;

/** Names that a config cannot give to an import, or may have imported already. */
const TAKEN = new Set([...RESERVED_WORDS.split(/\s+/), ...Object.keys(kit)]);

/** `moon-phase` as `moonPhase`. */
function identifierFor(segmentName: string): string {
  const name = factoryName(segmentName);
  if (!/^[a-z]/i.test(name)) return `segment${name}`;
  return TAKEN.has(name) ? `${name}Segment` : name;
}

/** What to write in each kind of config to use a package. */
export function usageOf(packageName: string, factories: readonly ExportedFactory[]): string[] {
  const main = factories.find(({ exportName }) => exportName === 'default');
  const names = main ? [identifierFor(main.name)] : factories.map(({ exportName }) => exportName);
  const code = [
    'In statusline.config.ts:',
    `  import ${main ? names[0] : `{ ${names.join(', ')} }`} from '${packageName}';`,
    `  lines: [[${names.map((name) => `${name}()`).join(', ')}]]`,
    '',
  ];
  return main
    ? [...code, 'In statusline.config.json or .yaml:', `  "lines": [["${packageName}"]]`]
    : [...code, 'Its default export is not a segment factory, so a JSON or YAML config cannot name it.'];
}
