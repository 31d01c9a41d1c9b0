import { copyFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import type { Options } from 'tsup';

/** Code that most refreshes never need, each part in a bundle that is loaded at its first use. */
const RARE_PARTS = {
  clusters: 'packages/core/src/text/clusters.ts',
  commands: 'packages/cli/src/commands/all.ts',
  compile: 'packages/config/src/compile/compile.ts',
  detail: 'packages/sessions/src/detail.ts',
  drawing: 'packages/cli/src/commands/drawing.ts',
  mcp: 'packages/hosts/src/codex/server/serve.ts',
  sessions: 'packages/cli/src/sessions/show.ts',
  usage: 'packages/cli/src/usage/show.ts',
};

const leaveRarePartsOut: Plugin = {
  name: 'leave-rare-parts-out',
  setup(build) {
    build.onResolve(
      { filter: /\/(all|clusters|compile|detail|drawing|serve|show)$/ },
      ({ path, resolveDir, kind }) => {
        if (kind === 'entry-point') return undefined;
        const file = resolve(resolveDir, `${path}.ts`);
        const part = Object.entries(RARE_PARTS).find(([, source]) => resolve(source) === file);
        return part && { path: `./${part[0]}.cjs`, external: true };
      },
    );
  },
};

/** Chalk asks the terminal what it supports as it loads. We always tell it the depth. */
const leaveColorDetectionOut: Plugin = {
  name: 'leave-color-detection-out',
  setup(build) {
    build.onResolve({ filter: /^#supports-color$/ }, ({ path }) => ({ path, namespace: 'stand-in' }));
    build.onLoad({ filter: /./, namespace: 'stand-in' }, () => ({ contents: 'export default {};' }));
  },
};

/** The MCP SDK holds a copy of Ajv, to check a person's answers to a server's questions. Ours asks none. */
const leaveSchemaValidatorOut: Plugin = {
  name: 'leave-schema-validator-out',
  setup(build) {
    build.onResolve({ filter: /^@modelcontextprotocol\/server\/_shims$/ }, ({ path }) => ({
      path,
      namespace: 'sdk',
    }));
    build.onLoad({ filter: /./, namespace: 'sdk' }, () => ({
      contents: 'export class DefaultJsonSchemaValidator {} export const { process } = globalThis;',
    }));
  },
};

/** Every bundle lists all the hosts, and few need to draw for them or to set them up. */
function leaveOutOfHosts(parts: RegExp): Plugin {
  return {
    name: 'leave-out-of-hosts',
    setup(build) {
      build.onResolve({ filter: parts }, ({ path, importer }) =>
        /hosts.src.\w+.index\.ts$/.test(importer) ? { path, namespace: 'left-out' } : undefined,
      );
      build.onLoad({ filter: /./, namespace: 'left-out' }, () => ({ contents: 'module.exports = {};' }));
    },
  };
}

/** For a bundle that is no part of the command, and so neither serves a host nor sets one up. */
export const leaveCommandPartsOut = leaveOutOfHosts(/\/(serve|setup)$/);

/**
 * Puts off loading some modules until one of their exports is used, so that sources can import plainly. It holds for
 * named imports only.
 */
function requireAtFirstUse(ids: string[]): { js: string } {
  return {
    js: `'use strict';
require = ((load, lazy) => Object.assign(
  (id) => lazy.includes(id) ? new Proxy({}, { get: (_, name) => load(id)[name] }) : load(id), load))(
  require, ${JSON.stringify(ids)});`,
  };
}

/** Without esbuild, a copy can still run `doctor` and `uninstall`. Most runs need none of the others. */
const LOADED_LATER = [
  'esbuild',
  ...Object.keys(RARE_PARTS).map((part) => `./${part}.cjs`),
  'child_process',
  'crypto',
  'module',
  'net',
  'os',
  'readline',
  'stream/promises',
  'timers/promises',
  'tty',
  'v8',
  'vm',
  'worker_threads',
];

const shared: Options = {
  banner: requireAtFirstUse(LOADED_LATER),
  format: 'cjs',
  target: 'node20',
  external: ['esbuild', 'typescript'],
  esbuildPlugins: [leaveRarePartsOut, leaveColorDetectionOut],
  esbuildOptions(options) {
    options.conditions = ['@statusline-kit/source'];
    // The CommonJS build of jsonc-parser hides its imports from bundlers.
    options.mainFields = ['module', 'main'];
  },
};

const serving: Options = {
  ...shared,
  esbuildPlugins: [...(shared.esbuildPlugins ?? []), leaveOutOfHosts(/^\.\/setup$/)],
};

const asking: Options = {
  ...shared,
  esbuildPlugins: [...(shared.esbuildPlugins ?? []), leaveOutOfHosts(/^\.\/(setup|adapter)$/)],
};

/** The `statusline` command. */
export const commandBundles: Options[] = [
  {
    ...shared,
    entry: {
      clusters: RARE_PARTS.clusters,
      commands: RARE_PARTS.commands,
      compile: RARE_PARTS.compile,
      'start-engine': 'packages/engine/src/server/start.ts',
      watchdog: 'packages/engine/src/watchdog/thread.ts',
    },
    onSuccess: () => copyFile('packages/engine/src/client/launcher.sh', 'dist/launcher.sh'),
  },
  {
    ...shared,
    entry: { drawing: RARE_PARTS.drawing },
    minifyWhitespace: true,
  },
  {
    ...serving,
    entry: { server: 'packages/engine/src/server/main.ts', detail: RARE_PARTS.detail },
    // Every first frame reads its text.
    minifyWhitespace: true,
  },
  {
    ...asking,
    entry: { sessions: RARE_PARTS.sessions },
  },
  {
    ...asking,
    entry: { usage: RARE_PARTS.usage },
  },
  {
    ...asking,
    entry: { mcp: RARE_PARTS.mcp },
    esbuildPlugins: [...(asking.esbuildPlugins ?? []), leaveSchemaValidatorOut],
    // Most of it is the SDK, and every conversation of Codex has a server that holds its text.
    minify: true,
  },
  {
    ...asking,
    entry: { statusline: 'packages/cli/src/main.ts', engine: 'packages/engine/src/server/boot.ts' },
  },
];
