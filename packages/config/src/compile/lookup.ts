import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Problem } from '@statusline-kit/core/internal';
import { addedPackagesDir, PACKAGE_PREFIX } from '../added-packages';
import type { Sources } from './sources';

const IMPLIED_ENDINGS = ['', '.ts', '.tsx', '.js', '.jsx', '.json', '/index.ts', '/index.js'];

export function isPath(specifier: string): boolean {
  return specifier.startsWith('.') || isAbsolute(specifier);
}

function moduleFolders(folder: string): string[] {
  const parent = dirname(folder);
  return [join(folder, 'node_modules'), ...(parent === folder ? [] : moduleFolders(parent))];
}

/** Tells whether a package is installed, and watches each place where it could appear or be replaced. */
export function watchPackage(specifier: string, folder: string, state: string, sources: Sources): boolean {
  const name = /^(@[\w.-]+\/)?\w[\w.-]*/.exec(specifier)?.[0];
  if (name === undefined) return false;
  const home = [...moduleFolders(folder), addedPackagesDir(state)]
    .map((modules) => join(modules, name))
    .find((candidate) => sources.watch(candidate));
  if (home !== undefined) sources.watch(join(home, 'package.json'));
  return home !== undefined;
}

/** Watches the names under which a missing file could appear. Its folder, often home, changes too often. */
export function watchMissingFile(specifier: string, folder: string, sources: Sources): void {
  const path = resolve(folder, specifier);
  for (const ending of IMPLIED_ENDINGS) sources.watch(path + ending);
  sources.watch(path.replace(/js$/, 'ts'));
}

export function notInstalled(name: string): Problem {
  const cause = `the package "${name}" is not installed.`;
  return name.includes(PACKAGE_PREFIX)
    ? { cause, command: `statusline add ${name}` }
    : { cause: `${cause} Install a segment with "statusline add", or a library with npm beside the config.` };
}
