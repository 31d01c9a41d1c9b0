import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openFiles, removePath, tryTo, writeAtomically } from '@statusline-kit/core/internal';
import { readGrants } from '../trust/trust-list';
import type { Bundle } from './bundle';
import { bundleFile, type ConfigRecord, configsDir, openRecords } from './record';
import { sha256 } from './sources';

const MAX_RECORDS = 128;

/** Other status lines keep files under the same folder names, and those must stay. */
const OUR_FILE = /^((own|project|record)-[0-9a-f]{16}|[0-9a-f]{24}\.cjs(\.map)?)(\.\d+\.tmp)?$/;

/** A temporary file older than this belongs to a run that was killed. */
const ABANDONED_MS = 60_000;

/** A build is named for its content, so runs that race write the same thing and damage can be told. */
export function buildName(code: string): string {
  return sha256(code).slice(0, 24);
}

/** The code of a saved build, or `null` when it is gone or damaged. */
export function readBuild(state: string, build: string): string | null {
  const code = openFiles().read(bundleFile(state, build));
  return code !== null && buildName(code) === build ? code : null;
}

/** Leaves an intact file alone, since other records hold its stamp. */
function save(file: string, content: string): void {
  const files = openFiles();
  if (files.read(file) === content) return;
  if (files.stat(file)?.isDirectory) removePath(file);
  writeAtomically(file, content);
}

export function saveBuild(state: string, { code, map }: Bundle): void {
  const file = bundleFile(state, buildName(code));
  if (map !== null) save(`${file}.map`, map);
  save(file, code);
}

/** Keeps the latest records, the builds that they and the trust list name, and no other file of ours. */
export function prune(state: string): void {
  tryTo(() => {
    const folder = configsDir(state);
    const entries = readdirSync(folder)
      .filter((name) => OUR_FILE.test(name))
      .map((name) => ({ name, at: statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.at - a.at);
    const keys = entries.map(({ name }) => name).filter((name) => /^(own|project|record)-\w+$/.test(name));
    const records = keys.slice(0, MAX_RECORDS).flatMap((key) => {
      const record = openRecords(state).get<Partial<ConfigRecord> & { lastGood?: string }>(key);
      return [key, ...(record?.builds ?? []), record?.lastGood];
    });
    const kept = new Set([...records, ...Object.values(readGrants(state)).map(({ build }) => build)]);
    for (const { name, at } of entries) {
      const isKept = name.endsWith('.tmp') ? Date.now() - at < ABANDONED_MS : kept.has(name.split('.')[0]);
      if (!isKept) removePath(join(folder, name));
    }
  });
}
