import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Files, Store } from '../api/context';
import { openFiles } from './files';
import { fileName } from './paths';
import { inFolder, tryTo, writeAtomically } from './write';

/** Reversible, and safe on file systems that ignore case or forbid punctuation. */
function encodeKey(key: string): string {
  return key.replace(
    /[^a-z0-9_-]/g,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function decodeKey(name: string): string {
  return name.replace(/%([0-9a-f]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** A store in `folder`: `<key>.json` for a value, `<key>.jsonl` for a log. */
export function openStore(folder: string, files: Files): Store {
  const valueFile = (key: string): string => join(folder, `${encodeKey(key)}.json`);
  const logFile = (key: string): string => `${valueFile(key)}l`;
  return {
    get: (key) => files.json(valueFile(key)),
    set(key, value) {
      const json = JSON.stringify(value ?? null);
      // Left untouched, the file does not make the launcher think that the frame is out of date.
      return files.read(valueFile(key)) === json || tryTo(() => writeAtomically(valueFile(key), json));
    },
    append(key, entries) {
      if (entries.length === 0) return true;
      // One O_APPEND write cannot interleave with another. The leading newline closes a line that a full disk cut.
      const lines = entries.map((entry) => `\n${JSON.stringify(entry)}`).join('');
      return tryTo(() => inFolder(logFile(key), () => appendFileSync(logFile(key), lines, { mode: 0o600 })));
    },
    entries: (key) =>
      (files.read(logFile(key)) ?? '').split('\n').flatMap((line): unknown[] => {
        try {
          return line ? [JSON.parse(line)] : [];
        } catch {
          return [];
        }
      }),
    delete(key) {
      for (const file of [valueFile(key), logFile(key)]) tryTo(() => rmSync(file, { force: true }));
    },
    keys() {
      const names = files.list(folder).flatMap((name) => /^(.*)\.jsonl?$/.exec(name)?.[1] ?? []);
      return [...new Set(names)].map(decodeKey);
    },
  };
}

/** The store that a segment of this name sees as `context.store`. */
export function segmentStore(state: string, segmentName: string, files: Files = openFiles()): Store {
  return openStore(join(state, 'data', fileName(segmentName)), files);
}
