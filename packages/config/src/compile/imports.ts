import { isBuiltin } from 'node:module';
import type { Problem } from '@statusline-kit/core/internal';
import type { OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from 'esbuild';
import { KIT_MODULES, RUNTIME_MODULE } from '../evaluate/runtime';
import { isPath, notInstalled, watchMissingFile, watchPackage } from './lookup';
import type { Sources } from './sources';

/**
 * The config is given to esbuild under this name. Under an `.mts` or `.mjs` name it would get Node's interop,
 * in which the default import of a package compiled to CommonJS is not that package's default export.
 */
export const ENTRY = '<config>';

const STAND_IN = 'stand-in';

/** Marks our own questions to esbuild's resolver, which come back through this plugin. */
const PROBE = 'probe';

export interface ImportRules {
  state: string;
  sources: Sources;
  /** Packages to leave out, each with the problem that its stand-in reports. */
  excluded: ReadonlyMap<string, string>;
}

/** A module whose every export is a segment that shows an error mark. */
function unavailable(name: string, { cause, command }: Problem): OnResolveResult {
  const code = `module.exports = require("${RUNTIME_MODULE}").unavailable(...${JSON.stringify([name, cause, command])});`;
  return { path: name, namespace: STAND_IN, pluginData: code };
}

/** A module that fails as Node would. Left to Node, an optional dependency would run unhashed once it came. */
function missing(name: string): OnResolveResult {
  const message = JSON.stringify(`Cannot find module '${name}'`);
  const code = `module.exports = {}; throw Object.assign(new Error(${message}), { code: "MODULE_NOT_FOUND" });`;
  return { path: `missing ${name}`, namespace: STAND_IN, pluginData: code };
}

/**
 * Watches where each import leads or could lead, and puts stand-ins where nothing is. Adds to `packages` the
 * installed ones that the config's own files import.
 */
export function followImports({ state, sources, excluded }: ImportRules, packages: Set<string>): Plugin {
  const ownFiles = new Set<string>();

  /** Gives nothing for a path that esbuild finds, which so keeps its module type and `sideEffects`. */
  async function follow(args: OnResolveArgs, bundler: PluginBuild): Promise<OnResolveResult | undefined> {
    const { path, importer, resolveDir, kind } = args;
    const find = async (as: typeof kind): Promise<string> =>
      (await bundler.resolve(path, { resolveDir, importer, kind: as, pluginData: PROBE })).path;
    const isOwn = importer.endsWith(ENTRY) || ownFiles.has(importer);
    const exclusion = isOwn ? excluded.get(path) : undefined;
    if (exclusion !== undefined) return unavailable(path, { cause: exclusion });

    const found = await find(kind);
    if (isPath(path) || path.startsWith('#')) {
      if (isOwn) ownFiles.add(found);
      if (found) return undefined;
      watchMissingFile(path, resolveDir, sources);
      // esbuild reports this one, with its line.
      return isOwn && kind === 'import-statement' ? undefined : missing(path);
    }

    if (found && !isOwn) return undefined;
    const isInstalled = watchPackage(path, resolveDir, state, sources);
    if (isOwn && isInstalled) packages.add(path);
    if (found) return undefined;
    // A package may be exported for `import` alone, or for `require` alone.
    const otherwise = await find(kind === 'require-call' ? 'import-statement' : 'require-call');
    if (otherwise) return { path: otherwise };
    if (!isOwn) return missing(path);
    return unavailable(
      path,
      isInstalled ? { cause: `"${path}" has no entry file. Build or reinstall it.` } : notInstalled(path),
    );
  }

  return {
    name: 'follow-imports',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, (args) => {
        const { path, pluginData } = args;
        if (pluginData === PROBE) return undefined;
        const isProvided = path === RUNTIME_MODULE || KIT_MODULES.includes(path) || isBuiltin(path);
        return isProvided ? { path, external: true } : follow(args, bundler);
      });
      bundler.onLoad({ filter: /./, namespace: STAND_IN }, ({ pluginData }) => ({ contents: pluginData }));
    },
  };
}
