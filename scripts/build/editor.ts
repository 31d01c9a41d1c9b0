import type { Plugin } from 'esbuild';
import type { Options } from 'tsup';
import { leaveCommandPartsOut } from './command';

/** Ink draws nothing while `CI` is set, and with `DEV` set it looks for React's tools. The editor wants neither. */
const STAND_INS: Record<string, string> = {
  'is-in-ci': 'export default false;',
  './utils.js': 'export const isDev = () => false;',
  './devtools.js': '',
};

const forUsers: Plugin = {
  name: 'ink-for-users',
  setup(build) {
    build.onResolve({ filter: /^(is-in-ci|\.\/(utils|devtools)\.js)$/ }, ({ path, importer }) =>
      /[\\/]ink[\\/]build[\\/]/.test(importer) ? { path, namespace: 'stand-in' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({ contents: STAND_INS[path] }));
  },
};

/** Our sources and some of their dependencies expect these of CommonJS. */
const COMMON_JS = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url), { dirname: __dirname, filename: __filename } = import.meta;`;

/** `statusline edit`. It is an ES module because Ink's layout engine waits for its WebAssembly as it loads. */
export const editorBundle: Options = {
  entry: { edit: 'packages/cli/src/edit/run.tsx' },
  format: 'esm',
  outExtension: () => ({ js: '.mjs' }),
  splitting: false,
  target: 'node20',
  external: ['esbuild', 'typescript'],
  banner: { js: COMMON_JS },
  define: { 'process.env.NODE_ENV': '"production"' },
  esbuildPlugins: [forUsers, leaveCommandPartsOut],
  esbuildOptions(options) {
    options.conditions = ['@statusline-kit/source'];
    options.mainFields = ['module', 'main'];
  },
};
