import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { addedPackages, packageDir, packagesDir, tarballOf } from '@statusline-kit/config/manage';
import { isFields } from '@statusline-kit/core';
import {
  type Env,
  homeDir,
  messageOf,
  openFiles,
  removePath,
  writeAtomically,
} from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import { type ExportedFactory, inspectPackage } from './inspect';
import { npm } from './npm';

export interface Added {
  name: string;
  version: string | null;
  /** The folder that it is a link to. */
  linkedTo: string | null;
  factories: ExportedFactory[];
}

/** npm runs in another folder, so a path has to be made absolute for it. `null` for a name or a URL. */
function localPath(spec: string, env: Env): string | null {
  const typed = spec.replace(/^file:(?!\/\/)/, '').replace(/^~(?=[/\\])/, () => homeDir(env));
  const path = resolve(typed);
  const isPath = /^([./\\]|[a-z]:[/\\])/i.test(typed) || /^[^:]*\.(tgz|tar|tar\.gz)$/i.test(typed);
  if (isPath && !existsSync(path)) throw new Error(`${path} does not exist. Check the path.`);
  return isPath || existsSync(join(path, 'package.json')) ? path : null;
}

function manifestOf(folder: string): Record<string, unknown> {
  const manifest = openFiles().json(join(folder, 'package.json'));
  return isFields(manifest) ? manifest : {};
}

/** npm links a folder, so that edits show at once, but installs no dependencies for it. */
function canLink(folder: string): boolean {
  const { dependencies } = manifestOf(folder);
  const names = Object.keys(isFields(dependencies) ? dependencies : {});
  return names.every((name) => name === 'statusline-kit' || existsSync(join(folder, 'node_modules', name)));
}

function pack(folder: string, scratch: string, env: Env): string {
  npm('pack', [folder], scratch, env);
  return join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz')) ?? '');
}

/** npm may read a tarball again at any later install, by when the user's download is gone. */
function keepTarball(file: string, name: string, state: string): string {
  const copy = tarballOf(state, name);
  writeAtomically(copy, readFileSync(file));
  return copy;
}

/** Installs into the packages folder of `state`, and returns the names that it then holds. */
function installInto(state: string, source: string, env: Env): string[] {
  const manifest = join(packagesDir(state), 'package.json');
  if (!existsSync(manifest)) writeAtomically(manifest, '{ "private": true }\n');
  npm('install', [source], packagesDir(state), env);
  return addedPackages(state);
}

/**
 * Installs a segment package where every config can import it. It is tried in a scratch folder first, so that
 * a bad package, or a bad version of a working one, changes nothing.
 */
export function addPackage(spec: string, env: Env): Added {
  if (/^(-|$)/.test(spec)) throw new Error('Name a package: an npm name, a tarball, a folder or a git URL.');
  const state = stateDir(env);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'statusline-add-')));
  try {
    const path = localPath(spec, env);
    const folder = path !== null && openFiles().stat(path)?.isDirectory ? path : null;
    if (folder && !manifestOf(folder).name) throw new Error(`${folder} has no package.json with a name.`);
    const linkedTo = folder && canLink(folder) ? folder : null;
    const tarball = folder ? (linkedTo ? null : pack(folder, scratch, env)) : path;

    const [name] = installInto(scratch, linkedTo ?? tarball ?? spec, env);
    if (name === undefined) throw new Error('npm found no package in it.');
    const factories = inspectPackage(name, packagesDir(scratch), env);

    installInto(state, linkedTo ?? (tarball ? keepTarball(tarball, name, state) : spec), env);
    const { version } = manifestOf(packageDir(state, name));
    return { name, version: typeof version === 'string' ? version : null, linkedTo, factories };
  } catch (error) {
    throw new Error(`Cannot add ${spec}: ${messageOf(error)}`);
  } finally {
    removePath(scratch);
  }
}
