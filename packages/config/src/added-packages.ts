import { join } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';

/** By convention, a segment package's name is this and the segment's. */
export const PACKAGE_PREFIX = 'statusline-segment-';

/** The npm project that `statusline add` installs into. */
export function packagesDir(state: string): string {
  return join(state, 'packages');
}

export function addedPackagesDir(state: string): string {
  return join(packagesDir(state), 'node_modules');
}

export function packageDir(state: string, name: string): string {
  return join(addedPackagesDir(state), name);
}

/** Our copy of the tarball that a package came from. */
export function tarballOf(state: string, name: string): string {
  return join(packagesDir(state), 'tarballs', `${name.replace('/', '+')}.tgz`);
}

export function addedPackages(state: string): string[] {
  const manifest = openFiles().json(join(packagesDir(state), 'package.json'));
  return isFields(manifest) && isFields(manifest.dependencies) ? Object.keys(manifest.dependencies) : [];
}
