import { join, relative, sep } from 'node:path';
import { type Checkout, checkoutOf } from '@statusline-kit/hosts';
import type { Sources } from '../compile/sources';
import { type Grant, type Grants, trustFolder } from './trust-list';

/** What one entry of the trust list means for one config. Both lists are SHA-256 hashes by real path. */
export interface Permit {
  /** The entry's key in the trust list. */
  folder: string;
  /** Files that must be there, as they were. */
  required: Record<string, string>;
  /** Files that may be bundled. */
  allowed: Record<string, string>;
  build: string;
}

/**
 * A grant, moved to another checkout. Packages are not required there: a worktree has its own, or finds those of
 * the checkout above it, or has none.
 */
function moved({ files }: Grant, from: Checkout, to: Checkout): Pick<Permit, 'required' | 'allowed'> {
  const here = Object.entries(files).map(([path, hash]): [string, string] => [
    path.startsWith(from.root + sep) ? join(to.root, relative(from.root, path)) : path,
    hash,
  ]);
  const own = here.filter(([path]) => !relative(to.root, path).split(sep).includes('node_modules'));
  return { required: Object.fromEntries(own), allowed: { ...files, ...Object.fromEntries(here) } };
}

/** The grant of a config's own folder, then those of the same folder in the repository's other checkouts. */
export function permitsFor(file: string, grants: Grants): Permit[] {
  const folder = trustFolder(file);
  const { [folder]: own, ...others } = grants;
  const here = checkoutOf(folder);
  const shared = Object.entries(others).flatMap(([other, grant]): Permit[] => {
    const there = here && checkoutOf(other);
    const isTwin = here && there?.repository === here.repository && there.subfolder === here.subfolder;
    return isTwin ? [{ folder: other, build: grant.build, ...moved(grant, there, here) }] : [];
  });
  return own ? [{ folder, build: own.build, required: own.files, allowed: own.files }, ...shared] : shared;
}

/** Whether the trusted files are all as they were, and no other has been read. */
export function isPermitted(permits: readonly Permit[], sources: Sources): boolean {
  const read = Object.entries(sources.hashes());
  return permits.some(({ required, allowed }) => {
    // Every file is hashed, so that every file is stamped and putting one back is noticed.
    const changed = Object.entries(required).filter(([path, hash]) => sources.hashOf(path) !== hash);
    return changed.length === 0 && read.every(([path, hash]) => allowed[path] === hash);
  });
}
