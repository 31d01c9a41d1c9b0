import { statSync } from 'node:fs';
import type { Files } from '@statusline-kit/core';
import { fingerprint, openShelf, type Shelf, under } from '@statusline-kit/core/state';

/** A config file, and whether it may run without being on the trust list. */
export interface Target {
  file: string;
  isOwn: boolean;
}

/** A path and its stamp, which is `null` while it is missing. */
export type Stamp = [path: string, stamp: string | null];

/** What compiling a config came to. It holds for as long as its stamps do. */
export interface BuildRecord {
  /** The folder of the copy of statusline-kit that wrote it. */
  app: string;
  stamps: Stamp[];
  /** Set where the cause of a problem may lie outside the stamped files. */
  retryAt: number | null;
  /** `changed` was trusted once and has been edited since. */
  state: 'current' | 'broken' | 'untrusted' | 'changed';
  /** The build to draw with: an earlier one, or none, unless the state is `current`. */
  build: string | null;
  /** The latest build that worked and that needs no entry in the trust list. */
  lastGood: string | null;
  problems: string[];
}

export function configsDir(state: string): string {
  return under(state, 'configs');
}

export function bundleFile(state: string, build: string): string {
  return under(configsDir(state), `${build}.cjs`);
}

export function openRecords(state: string): Shelf {
  return openShelf(configsDir(state));
}

/** What a file has earned through `--config` is kept apart from what it may do as a project's config. */
export function recordKey({ file, isOwn }: Target): string {
  return `${isOwn ? 'own' : 'project'}-${fingerprint(file)}`;
}

export function stampOf(path: string, files: Files): string | null {
  const info = files.stat(path);
  // The change time also tells of `chmod`, `cp -p` and a link that now points into another Nix store path.
  return info && `${info.size} ${info.modifiedAt} ${statSync(path, { throwIfNoEntry: false })?.ctimeMs}`;
}

export function isFresh(record: BuildRecord, files: Files): boolean {
  return (
    record.app === __dirname &&
    (record.retryAt === null || Date.now() < record.retryAt) &&
    record.stamps.every(([path, stamp]) => stampOf(path, files) === stamp)
  );
}
