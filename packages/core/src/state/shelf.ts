import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileName } from './paths';
import { hasCode, tryTo, writeAtomically } from './write';

/** A folder of JSON values that can all be rebuilt. What comes back is what was put there, or nothing. */
export interface Shelf {
  get<T>(key: string): T | undefined;
  set(key: string, value: unknown): boolean;
  delete(key: string): void;
  /** The file that holds a key's value. */
  path(key: string): string;
}

/**
 * Each file holds its JSON twice. Comparing the two lines finds damage at the speed of `memcmp`, where a
 * checksum would need either `node:crypto` or a loop in cold JavaScript.
 */
export function openShelf(folder: string): Shelf {
  const path = (key: string): string => join(folder, fileName(key));
  const remove = (key: string): void => rmSync(path(key), { force: true, recursive: true });
  return {
    path,
    get(key) {
      if (!existsSync(path(key))) return undefined;
      try {
        const [json, copy] = readFileSync(path(key), 'utf8').split('\n');
        return json && json === copy ? JSON.parse(json) : undefined;
      } catch (error) {
        if (hasCode(error, 'EISDIR')) tryTo(() => remove(key));
        return undefined;
      }
    },
    set(key, value) {
      const json = JSON.stringify(value);
      return tryTo(() => writeAtomically(path(key), `${json}\n${json}\n`));
    },
    delete: (key) => void tryTo(() => remove(key)),
  };
}
