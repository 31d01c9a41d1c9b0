import { dirname, extname, relative, resolve } from 'node:path';
import { unescape as decodeUrl } from 'node:querystring';
import { pathToFileURL } from 'node:url';
import { messageOf } from '@statusline-kit/core/internal';
import { build, type Loader, type Message, type Plugin, transform } from 'esbuild';
import { addedPackagesDir } from '../added-packages';
import { givenTwice } from '../read/slips';
import { ENTRY, followImports, type ImportRules } from './imports';
import type { Sources } from './sources';

const LOADERS: Record<string, Loader> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.json': 'json',
  '.txt': 'text',
};

export interface BundleRequest extends ImportRules {
  /** The config's real path. */
  file: string;
  /** Its source, or the code made from its data. */
  text: string;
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

/** Reads every file through `sources`. Adds to `requireRoots` those that compute a name for `require`. */
function readThrough(sources: Sources, requireRoots: Set<string>): Plugin {
  return {
    name: 'read-through',
    setup(bundler) {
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
  return name.endsWith(ENTRY) ? config : resolve(dirname(config), name);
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
    const { outputFiles, warnings } = await build({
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
      plugins: [followImports(request, packages), readThrough(request.sources, requireRoots)],
    });
    // JavaScript lets the later one win, and the rows of the first would be gone without a word.
    const repeat = warnings.find(({ id, text }) => id === 'duplicate-object-key' && text.includes('"lines"'));
    if (repeat?.location?.file.endsWith(ENTRY)) {
      return { bundle: null, problems: [givenTwice(repeat.location.line, 'lines')], packages: [...packages] };
    }
    const output = (ending: string): string =>
      outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
    const map: { sources: string[] } = JSON.parse(output('.map'));
    map.sources = map.sources.map((url) => sourcePath(decodeUrl(url), file));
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
