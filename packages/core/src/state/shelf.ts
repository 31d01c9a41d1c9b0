import { closeSync, constants, existsSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { sep } from 'node:path';
import { fileName } from './paths';
import { hasCode, inFolder, tryTo } from './write';

/** A folder of JSON values that can all be rebuilt. What comes back is what was put there, whole, or nothing. */
export interface Shelf {
  get<T>(key: string): T | undefined;
  set(key: string, value: unknown): boolean;
  delete(key: string): void;
  /** The file that holds a key's value. */
  path(key: string): string;
}

/** One write over the old bytes. Renaming over a file, or truncating it, makes ext4 flush: 1 ms each time. */
function overwrite(file: string, text: string): void {
  const descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    writeSync(descriptor, text, 0);
  } finally {
    closeSync(descriptor);
  }
}

function readVerified(file: string): string | null {
  const [json, copy] = readFileSync(file, 'utf8').split('\n', 2);
  return json && json === copy ? json : null;
}

/**
 * Each file starts with its JSON twice. Comparing the two lines finds a torn write or a damaged byte at the speed
 * of `memcmp`, where a checksum would need either `node:crypto` or a loop in cold JavaScript.
 */
export function openShelf(folder: string): Shelf {
  const path = (key: string): string => folder + sep + fileName(key);
  const remove = (file: string): void => void tryTo(() => rmSync(file, { force: true, recursive: true }));
  return {
    path,
    get(key) {
      const file = path(key);
      if (!existsSync(file)) return undefined;
      try {
        // A read that meets another process's write can be torn; the next one will not be.
        const json = readVerified(file) ?? readVerified(file);
        return json === null ? undefined : JSON.parse(json);
      } catch (error) {
        if (hasCode(error, 'EISDIR')) remove(file);
        return undefined;
      }
    },
    set(key, value) {
      const file = path(key);
      const json = JSON.stringify(value);
      return tryTo(() => inFolder(file, () => overwrite(file, `${json}\n${json}\n`)));
    },
    delete: (key) => remove(path(key)),
  };
}
