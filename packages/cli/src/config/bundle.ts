import { isBuiltin } from 'node:module';
import { dirname, extname, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Loader, type Message, type Plugin, transform } from 'esbuild';
import { addedPackagesDir, isPath, notInstalled, watchMissingFile, watchPackage } from './lookup';
import { messageOf } from './problems';
import { KIT_MODULES, RUNTIME_MODULE } from './runtime';
import type { Sources } from './sources';

/**
 * The config is given to esbuild under this name. Under an `.mts` or `.mjs` name it would get Node's interop,
 * in which the default import of a package compiled to CommonJS is not that package's default export.
 */
const ENTRY = '<config>';

const LOADERS: Record<string, Loader> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.json': 'json',
  '.txt': 'text',
};

export interface BundleRequest {
  /** The config's real path. */
  file: string;
  /** Its source, or the code made from its data. */
  text: string;
  state: string;
  sources: Sources;
  /** Packages to leave out, each with the problem that its stand-in reports. */
  excluded: ReadonlyMap<string, string>;
}

export interface Bundle {
  code: string;
  map: string | null;
}

export interface BundleResult {
  /** `null` when there are problems. */
  bundle: Bundle | null;
  problems: string[];
  /** The installed packages that the config's own files import. */
  packages: string[];
}

/** A file as esbuild should see it. One that asks where it is gets its own place, not the bundle's. */
async function prepare(path: string, text: string): Promise<{ contents: string; loader: Loader }> {
  const loader = LOADERS[extname(path).toLowerCase()] ?? 'js';
  const isCode = loader !== 'json' && loader !== 'text';
  if (!isCode || !/__dirname|__filename|import\.meta/.test(text)) return { contents: text, loader };
  const meta = { url: pathToFileURL(path).href, dirname: dirname(path), filename: path };
  const define = {
    __dirname: JSON.stringify(meta.dirname),
    __filename: JSON.stringify(path),
    'import.meta': JSON.stringify(meta),
  };
  return transform(text, { loader, define, sourcefile: path, sourcemap: 'inline' }).then(
    ({ code }) => ({ contents: code, loader: 'js' }),
    // The build then reports the syntax error, with its place.
    () => ({ contents: text, loader }),
  );
}

/** Reads every file through `sources`, and puts stand-ins where packages are missing. */
function tracking(request: BundleRequest, packages: Set<string>, requireRoots: Set<string>): Plugin {
  const { state, sources, excluded } = request;
  const ownFiles = new Set<string>();
  const standIn = (path: string, code: string) => ({ path, namespace: 'stand-in', pluginData: code });
  const unavailable = (name: string, problem: string) =>
    standIn(
      name,
      `module.exports = require("${RUNTIME_MODULE}").unavailable(...${JSON.stringify([name, problem])});`,
    );

  return {
    name: 'statusline-kit',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
        if (pluginData === 'probe') return undefined;
        if (path === RUNTIME_MODULE || KIT_MODULES.includes(path) || isBuiltin(path)) {
          return { path, external: true };
        }
        const isOwn = importer.endsWith(ENTRY) || ownFiles.has(importer);
        const problem = isOwn ? excluded.get(path) : undefined;
        if (problem !== undefined) return unavailable(path, problem);

        const probe = { resolveDir, importer, pluginData: 'probe' };
        const found = await bundler.resolve(path, { ...probe, kind });
        const isPackage = !isPath(path) && !path.startsWith('#');
        const isInstalled =
          isPackage && (isOwn || !found.path) && watchPackage(path, resolveDir, state, sources);
        if (isOwn && isInstalled) packages.add(path);
        if (isOwn && !isPackage) ownFiles.add(found.path);
        // Left to esbuild, a path keeps what its package.json says of module type and side effects.
        if (found.path) return undefined;

        if (isInstalled) {
          const otherKind = kind === 'require-call' ? 'import-statement' : 'require-call';
          const other = await bundler.resolve(path, { ...probe, kind: otherKind });
          if (other.path) return { path: other.path };
        }
        if (!isPackage) watchMissingFile(path, resolveDir, sources);
        if (isOwn && kind === 'import-statement' && !isPackage) return undefined;
        if (isOwn && isInstalled)
          return unavailable(path, `"${path}" has no entry file. Build or reinstall it.`);
        if (isOwn && isPackage) return unavailable(path, notInstalled(path));
        // An optional dependency. Left to Node, it would run unhashed once it had appeared.
        const error = `Object.assign(new Error(${JSON.stringify(`Cannot find module '${path}'`)}), { code: "MODULE_NOT_FOUND" })`;
        return standIn(`missing ${path}`, `module.exports = {}; throw ${error};`);
      });

      bundler.onLoad({ filter: /./, namespace: 'stand-in' }, ({ pluginData }) => ({ contents: pluginData }));

      bundler.onLoad({ filter: /./, namespace: 'file' }, async ({ path }) => {
        try {
          const text = new TextDecoder().decode(sources.read(path));
          if (path.endsWith('.node')) return { contents: `process.dlopen(module, ${JSON.stringify(path)});` };
          if (/\brequire(\.resolve|\(\s*[^\s'"])/.test(text)) requireRoots.add(path);
          return await prepare(path, text);
        } catch (error) {
          return { errors: [{ text: messageOf(error) }] };
        }
      });
    },
  };
}

/** `line 3` in the config itself, `lib/clock.ts:3` in another file. */
export function placeOf(source: string, line: number, config: string): string {
  return source === config ? `line ${line}` : `${relative(dirname(config), source)}:${line}`;
}

function sourcePath(name: string, config: string): string {
  return decodeURIComponent(name).endsWith(ENTRY) ? config : resolve(dirname(config), name);
}

function describe({ text, location }: Message, config: string): string {
  const cause = text.startsWith('Top-level await')
    ? "top-level await is not supported. Wait inside a segment's load instead."
    : text;
  return location ? `${placeOf(sourcePath(location.file, config), location.line, config)}: ${cause}` : cause;
}

function isBuildFailure(error: unknown): error is { errors: Message[] } {
  return error instanceof Error && 'errors' in error;
}

/** Joins a config and all it imports into one CommonJS script. None of it is run. */
export async function bundleConfig(request: BundleRequest): Promise<BundleResult> {
  const { file, text, state } = request;
  const packages = new Set<string>();
  const requireRoots = new Set<string>();
  const { contents, loader } = await prepare(file, text);
  try {
    const { outputFiles } = await build({
      stdin: {
        contents,
        loader: loader === 'ts' ? 'ts' : 'js',
        resolveDir: dirname(file),
        sourcefile: ENTRY,
      },
      absWorkingDir: dirname(file),
      outfile: 'config.cjs',
      write: false,
      bundle: true,
      platform: 'node',
      format: 'cjs',
      target: 'node20',
      // A `node:vm` script has no `import()`.
      supported: { 'dynamic-import': false, hashbang: false },
      // A project's tsconfig.json is not hashed, so it must have no say in what is bundled.
      tsconfigRaw: {},
      nodePaths: [addedPackagesDir(state)],
      sourcemap: 'external',
      logLevel: 'silent',
      plugins: [tracking(request, packages, requireRoots)],
    });
    const output = (ending: string): string =>
      outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
    const map: { sources: string[] } = JSON.parse(output('.map'));
    map.sources = map.sources.map((name) => sourcePath(name, file));
    // On the first line, which holds no code of the user's, so that the source map still fits.
    const roots = `__requireRoots.push(...${JSON.stringify([...[...requireRoots].sort(), file])});`;
    const code = output('.cjs')
      .replace(/^#!.*/, '')
      .replace(/^("use strict";)?/, (strict) => strict + roots);
    return { bundle: { code, map: JSON.stringify(map) }, problems: [], packages: [...packages] };
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    const problems = error.errors.map((message) => describe(message, file));
    return { bundle: null, problems, packages: [...packages] };
  }
}
