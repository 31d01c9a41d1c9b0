import { exec } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './sandbox';

/** Runs npm without the network, and without the settings that an outer `npm test` hands down. */
export async function npm(cwd: string, ...args: string[]): Promise<string> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|vitest)/i.test(name)),
  );
  const line = ['npm --offline', ...args.map((arg) => `"${arg}"`)].join(' ');
  const { stdout } = await promisify(exec)(line, { cwd, env: { ...env, NO_COLOR: '1' } });
  return stdout.trim();
}

/** Packs the package in `folder` into `destination`, and returns the tarball's path. */
export async function pack(folder: string, destination: string, ...flags: string[]): Promise<string> {
  return join(
    destination,
    await npm(folder, 'pack', '--silent', '--pack-destination', destination, ...flags),
  );
}

/** Installs tarballs in a new project. Our own esbuild stands in for the registry's. */
export async function install(folder: string, ...tarballs: string[]): Promise<void> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  await npm(folder, 'install', '--ignore-scripts', join(ROOT, 'node_modules', 'esbuild'), ...tarballs);
}

/** Lets the packages below `folder` use the repository's tsup, vitest and TypeScript. */
export function lendTools(folder: string): void {
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
}
