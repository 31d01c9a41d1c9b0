import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { copyPath, movePath, removePath, tryTo } from '@statusline-kit/core/internal';
import { version } from '../../../../package.json';

/** Longer than any refresh or stopping engine that may still load a file from a replaced copy. */
const GRACE_MS = 2 * 60_000;

const ESBUILD_BINARY = `@esbuild/${process.platform}-${process.arch}`;

/** The root of the package that this code runs from: a clone, an npm folder or an installed copy. */
export function runningPackage(): string {
  return dirname(__dirname);
}

export function appDir(state: string, build: string): string {
  return join(state, 'app', build);
}

export function binOf(packageRoot: string): string {
  return join(packageRoot, 'dist', 'statusline.cjs');
}

function dependencyDir(name: string, from: string): string {
  try {
    return dirname(createRequire(join(from, 'package.json')).resolve(`${name}/package.json`));
  } catch {
    throw new Error(`${name} is missing from ${from}. Run "npm install --include=optional" there first.`);
  }
}

/** Names the build in a package by its version and contents, so that equal builds share one copy. */
export function buildOf(packageRoot: string): string {
  const hash = createHash('sha256');
  const dist = join(packageRoot, 'dist');
  for (const name of readdirSync(dist, { recursive: true, encoding: 'utf8' }).sort()) {
    if (statSync(join(dist, name)).isFile()) hash.update(name).update(readFileSync(join(dist, name)));
  }
  return `${version}-${hash.digest('hex').slice(0, 10)}`;
}

export function versionOf(build: string): string {
  return build.slice(0, build.lastIndexOf('-'));
}

/** Whether a copy still has the files that it was made with. */
export function isIntact(state: string, build: string): boolean {
  const copy = appDir(state, build);
  const digest = (name: string): string => name.slice(versionOf(name).length);
  const parts = [
    'dist',
    'package.json',
    'node_modules/esbuild/lib/main.js',
    `node_modules/${ESBUILD_BINARY}`,
  ];
  return parts.every((part) => existsSync(join(copy, part))) && digest(buildOf(copy)) === digest(build);
}

/** Copies a package, with all that it needs to run offline, to `app/<build>/`. Returns the build. */
export function copyApp(packageRoot: string, state: string): string {
  const build = buildOf(packageRoot);
  if (isIntact(state, build)) return build;
  const esbuild = dependencyDir('esbuild', packageRoot);
  const parts = {
    dist: join(packageRoot, 'dist'),
    'package.json': join(packageRoot, 'package.json'),
    // esbuild's `bin/` is a second copy of the binary.
    'node_modules/esbuild/lib': join(esbuild, 'lib'),
    'node_modules/esbuild/package.json': join(esbuild, 'package.json'),
    'node_modules/esbuild/LICENSE.md': join(esbuild, 'LICENSE.md'),
    [`node_modules/${ESBUILD_BINARY}`]: dependencyDir(ESBUILD_BINARY, esbuild),
  };
  const copy = appDir(state, build);
  const draft = `${copy}.${process.pid}.tmp`;
  try {
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    for (const [part, source] of Object.entries(parts)) {
      copyPath(source, join(draft, part));
    }
    if (existsSync(copy) && !isIntact(state, build)) removePath(copy);
    movePath(draft, copy);
  } catch (error) {
    // Another install of the same build may have finished first.
    if (!isIntact(state, build)) throw error;
  } finally {
    removePath(draft);
  }
  return build;
}

/** Starts the grace period of the build that was just replaced, and removes the copies whose period is over. */
export function pruneApps(state: string, builds: { current: string; replaced: string | null }): void {
  const now = new Date();
  for (const build of readdirSync(join(state, 'app'))) {
    const copy = appDir(state, build);
    if (build === builds.current || !/^\d+\.\d+\.\d+.*-[0-9a-f]{10}(\.\d+\.tmp)?$/.test(build)) continue;
    // Windows refuses to remove a running program; the next install tries again.
    tryTo(() => {
      if (build === builds.replaced) utimesSync(copy, now, now);
      else if (now.getTime() - statSync(copy).mtimeMs > GRACE_MS) removePath(copy);
    });
  }
}
