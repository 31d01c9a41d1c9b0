import { appendFileSync, existsSync } from 'node:fs';
import type { Files, Store } from '../api/context';
import { tryTo } from './attempt';
import { openFiles, parseJson } from './files';
import { fileName, under } from './paths';
import { movePath, removePath } from './tree';
import { inFolder, overwrite, writeAtomically } from './write';

/** Within one page of memory, so that no kill can cut the write short. */
const BLOCK_BYTES = 1024;

/** Saves `json` in a file that now holds `previous`. */
type Replace = (file: string, json: string, previous: string | null) => void;

/** A session's values can change at every refresh, so small ones are padded to one size and written in place. */
const replaceInPlace: Replace = (file, json, previous) => {
  const room = BLOCK_BYTES - Buffer.byteLength(json);
  if (room < 0 || Buffer.byteLength(previous ?? '') > BLOCK_BYTES) writeAtomically(file, json);
  else overwrite(file, json + ' '.repeat(room));
};

/** Reversible, and safe on file systems that ignore case or forbid punctuation. */
function encodeKey(key: string): string {
  return key.replace(
    /[^a-z0-9_-]/g,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The key that a file of a store holds. */
function keyOf(file: string): string | undefined {
  return /^(.*)\.jsonl?$/
    .exec(file)?.[1]
    ?.replace(/%([0-9a-f]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** A store in `folder`: `<key>.json` for a value, `<key>.jsonl` for a log. */
function openStore(folder: string, files: Files, replace: Replace): Store {
  const valueFile = (key: string): string => under(folder, `${encodeKey(key)}.json`);
  const logFile = (key: string): string => `${valueFile(key)}l`;
  return {
    get: (key) => parseJson(files.read(valueFile(key))),
    set(key, value) {
      const json = JSON.stringify(value ?? null);
      const previous = files.read(valueFile(key));
      return previous?.trimEnd() === json || tryTo(() => replace(valueFile(key), json, previous));
    },
    append(key, entries) {
      if (entries.length === 0) return true;
      // One O_APPEND write cannot interleave with another. The leading newline closes a line that a full disk cut.
      const lines = entries.map((entry) => `\n${JSON.stringify(entry)}`).join('');
      return tryTo(() => inFolder(logFile(key), () => appendFileSync(logFile(key), lines, { mode: 0o600 })));
    },
    entries: (key, onUnreadable) =>
      (files.read(logFile(key)) ?? '').split('\n').flatMap((line): unknown[] => {
        try {
          return line ? [JSON.parse(line)] : [];
        } catch {
          onUnreadable?.();
          return [];
        }
      }),
    delete(key) {
      for (const file of [valueFile(key), logFile(key)]) tryTo(() => removePath(file));
    },
    keys: () => [...new Set(files.list(folder).flatMap((file) => keyOf(file) ?? []))],
  };
}

/** Whose store it is. */
export interface Owner {
  name: string;
  /** Set for a segment that has taken a built-in's name: the keys that the built-in uses. */
  namesakeKeys?: RegExp;
}

/** The two once shared the built-in's folder, so what is not the built-in's is moved out of it. */
function folderOf(parent: string, { name, namesakeKeys }: Owner): string {
  const plain = under(parent, fileName(name));
  if (!namesakeKeys) return plain;
  const own = `${plain}.own`;
  for (const file of openFiles().list(plain)) {
    const key = keyOf(file);
    const moved = under(own, file);
    if (key !== undefined && !namesakeKeys.test(key) && !existsSync(moved))
      tryTo(() => inFolder(moved, () => movePath(under(plain, file), moved)));
  }
  return own;
}

/** The store that a segment sees as `context.store`. */
export function segmentStore(state: string, owner: Owner, files: Files = openFiles()): Store {
  return openStore(folderOf(under(state, 'data'), owner), files, (file, json) => writeAtomically(file, json));
}

/** The store that it sees as `context.sessionStore`. */
export function sessionStore(sessionFolder: string, owner: Owner, files: Files): Store {
  return openStore(folderOf(sessionFolder, owner), files, replaceInPlace);
}
