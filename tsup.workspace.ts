import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

type Exports = Record<string, { '@statusline-kit/source': string }>;
const { exports }: { exports: Exports } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Builds the workspace in the current folder, so that it can be packed alone. */
export default defineConfig({
  entry: Object.values(exports).map((entry) => entry['@statusline-kit/source']),
  format: 'esm',
  target: 'node20',
  dts: { compilerOptions: { customConditions: [] } },
  clean: true,
});
