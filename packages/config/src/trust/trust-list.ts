import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { hasCode, messageOf, writeAtomically } from '@statusline-kit/core/internal';
import * as z from 'zod';
import { folderOf } from '../read/search';

const VERSION = 1;

const grant = z.object({
  /** The SHA-256 of the config and of every file bundled with it, by real path. */
  files: z.record(z.string(), z.string()),
  /** What those files compiled to, which is drawn after they have changed. */
  build: z.string().regex(/^\w+$/),
});

const trustList = z.object({ version: z.literal(VERSION), folders: z.record(z.string(), grant) });

export type Grant = z.infer<typeof grant>;

/** Grants by the real path of the folder that holds the config. */
export type Grants = Record<string, Grant>;

export function trustFile(state: string): string {
  return join(state, 'trust.json');
}

/** The folder that a config is trusted under. A link to a config or a `.claude` elsewhere gains none of its trust. */
export function trustFolder(file: string): string {
  const folder = folderOf(file);
  return join(realpathSync.native(folder), relative(folder, dirname(file)));
}

/** Throws when the list is damaged or newer, so that it is never overwritten. */
export function readGrants(state: string): Grants {
  const file = trustFile(state);
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return {};
    if (!(error instanceof SyntaxError)) throw new Error(`cannot read the trust list: ${messageOf(error)}`);
  }
  const list = trustList.safeParse(data);
  if (list.success) return list.data.folders;
  throw new Error(
    isFields(data) && Number(data.version) > VERSION
      ? `${file} was written by a newer statusline-kit. Upgrade this one, then run "statusline install".`
      : `${file} is damaged. Delete it, then run "statusline trust" again in each project.`,
  );
}

export function writeGrants(state: string, folders: Grants): void {
  writeAtomically(trustFile(state), `${JSON.stringify({ version: VERSION, folders }, null, 2)}\n`);
}
