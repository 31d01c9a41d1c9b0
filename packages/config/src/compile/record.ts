import { readFileSync } from 'node:fs';
import type { Files } from '@statusline-kit/core';
import { type DiskCache, openDiskCache, type Problem, under, versionOf } from '@statusline-kit/core/internal';

export type Stamp = [path: string, version: string];

/** What finding and compiling the config in force came to. It holds for as long as its stamps do. */
export interface ConfigRecord {
  /** The folder of the copy of statusline-kit that wrote it. */
  app: string;
  stamps: Stamp[];
  /** Set where the cause of a problem may lie outside the stamped files. */
  retryAt: number | null;
  /** The builds to draw with, each laid over the one after it. `default` is the built-in config. */
  builds: string[];
  /** The code of each build that could not be saved. */
  unsaved: Record<string, string>;
  /** The config in force, and why. */
  origin: { file: string | null; reason: string };
  /** Short, for the frame. */
  notices: Problem[];
  /** In full, each with its file. */
  problems: string[];
  /** A project's config that waits for `statusline trust`. */
  untrusted: string | null;
}

export const DEFAULT_BUILD = 'default';

export function defaultRecord(): ConfigRecord {
  return {
    app: __dirname,
    stamps: [],
    retryAt: null,
    builds: [DEFAULT_BUILD],
    unsaved: {},
    origin: { file: null, reason: 'the built-in default' },
    notices: [],
    problems: [],
    untrusted: null,
  };
}

export function configsDir(state: string): string {
  return under(state, 'configs');
}

/** Its source map is beside it, with `.map` added to the name. */
export function bundleFile(state: string, build: string): string {
  return under(configsDir(state), `${build}.cjs`);
}

export function codeOf({ unsaved }: ConfigRecord, state: string, build: string): string {
  return unsaved[build] ?? readFileSync(bundleFile(state, build), 'utf8');
}

export function openRecords(state: string): DiskCache {
  return openDiskCache(configsDir(state));
}

export function isFresh(record: ConfigRecord, files: Files): boolean {
  // So that whoever watches `files` hears of the next change.
  for (const [path] of record.stamps) files.stat(path);
  return (
    record.app === __dirname &&
    (record.retryAt === null || Date.now() < record.retryAt) &&
    record.stamps.every(([path, stamp]) => versionOf(path) === stamp)
  );
}
