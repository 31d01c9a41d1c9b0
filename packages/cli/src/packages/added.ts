import { join } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/engine';

/** The npm project that `statusline add` installs into. */
export function packagesDir(state: string): string {
  return join(state, 'packages');
}

export function packageDir(state: string, name: string): string {
  return join(packagesDir(state), 'node_modules', name);
}

/** The added packages by name, each with the version range or place that npm saved for it. */
export function addedPackages(state: string): Map<string, string> {
  const manifest = openFiles().json(join(packagesDir(state), 'package.json'));
  const dependencies = isFields(manifest) && isFields(manifest.dependencies) ? manifest.dependencies : {};
  return new Map(Object.entries(dependencies).map(([name, spec]) => [name, String(spec)]));
}
