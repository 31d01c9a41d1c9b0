import type { Options } from 'tsup';

/** What configs, segment packages and their tests import. */
export const libraryBundles: Options[] = [
  {
    entry: ['packages/cli/src/index.ts', 'packages/cli/src/testing.ts'],
    format: ['esm', 'cjs'],
    target: 'node20',
    esbuildOptions(options) {
      options.conditions = ['@statusline-kit/source'];
    },
  },
];
