import type { Options } from 'tsup';
import { leaveCommandPartsOut } from './command';

const library: Options = {
  entry: ['packages/cli/src/index.ts', 'packages/cli/src/testing.ts'],
  format: ['esm', 'cjs'],
  target: 'node20',
  // The test kit leaves the compiler out, but esbuild would still write a chunk for what that imports on demand.
  external: ['typescript'],
};

/** What configs, segment packages and their tests import. */
export const libraryBundles: Options[] = [
  {
    ...library,
    esbuildPlugins: [leaveCommandPartsOut],
    esbuildOptions(options) {
      options.conditions = ['@statusline-kit/source'];
    },
  },
];

/** The library's types, with those of the workspaces written in, since no user has the workspaces. */
export const libraryDeclarations: Options = {
  ...library,
  dts: {
    only: true,
    // Whatever is found through node_modules would be left as an import.
    compilerOptions: {
      paths: {
        '@statusline-kit/*': ['./packages/*/src/index.ts'],
        '@statusline-kit/config/kit': ['./packages/config/src/kit.ts'],
        '@statusline-kit/core/internal': ['./packages/core/src/internal.ts'],
      },
    },
  },
};
