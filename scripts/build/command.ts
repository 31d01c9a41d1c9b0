import { copyFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import type { Options } from 'tsup';

/** Code that most refreshes never need, each part in a bundle that is loaded at its first use. */
const RARE_PARTS = {
  commands: 'packages/cli/src/commands/program.ts',
  compile: 'packages/config/src/compile/compile.ts',
};

const leaveRarePartsOut: Plugin = {
  name: 'leave-rare-parts-out',
  setup(build) {
    build.onResolve({ filter: /\/(program|compile)$/ }, ({ path, resolveDir, kind }) => {
      if (kind === 'entry-point') return undefined;
      const file = resolve(resolveDir, `${path}.ts`);
      const part = Object.entries(RARE_PARTS).find(([, source]) => resolve(source) === file);
      return part && { path: `./${part[0]}.cjs`, external: true };
    });
  },
};

/**
 * Puts off loading a module until one of its exports is used, so that sources can import plainly. It holds for
 * named imports only. The bin hands this `require` on to the refresh bundle.
 */
const REQUIRE_AT_FIRST_USE = `'use strict';
require = ((load, ready) => (id) => ready[id] ?? new Proxy({}, { get: (_, name) => load(id)[name] }))(
  require, { fs: require('fs'), path: require('path'), vm: require('vm') });`;

/** So that `doctor` and `uninstall` work in a copy that has lost esbuild. */
const ESBUILD_AT_FIRST_USE = `'use strict';
require = ((load) => Object.assign(
  (id) => id === 'esbuild' ? new Proxy({}, { get: (_, name) => load(id)[name] }) : load(id), load))(require);`;

const shared: Options = {
  format: 'cjs',
  target: 'node20',
  external: ['esbuild', 'typescript'],
  esbuildOptions(options) {
    options.conditions = ['@statusline-kit/source'];
    // The CommonJS build of jsonc-parser hides its imports from bundlers.
    options.mainFields = ['module', 'main'];
  },
};

/** For what every refresh reads. */
const hot: Options = { ...shared, esbuildPlugins: [leaveRarePartsOut], minify: true };

/** The `statusline` command. */
export const commandBundles: Options[] = [
  {
    ...shared,
    entry: RARE_PARTS,
    banner: { js: ESBUILD_AT_FIRST_USE },
    esbuildPlugins: [leaveRarePartsOut],
    onSuccess: () => copyFile('packages/cli/src/launcher/launcher.sh', 'dist/launcher.sh'),
  },
  { ...hot, entry: { statusline: 'packages/cli/src/boot.ts' }, banner: { js: REQUIRE_AT_FIRST_USE } },
  {
    ...hot,
    entry: { refresh: 'packages/cli/src/main.ts' },
    banner: { js: '(function (module, require, __dirname, __filename) {' },
    footer: { js: '})' },
  },
];
