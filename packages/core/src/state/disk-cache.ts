import { existsSync, readFileSync, rmdirSync } from 'node:fs';
import { tryTo } from './attempt';
import { openFiles } from './files';
import { fileName, under } from './paths';
import { overwrite } from './write';

/** A folder of JSON values that can all be rebuilt. What comes back is what was put there, whole, or nothing. */
export interface DiskCache {
  get<T>(key: string): T | undefined;
  set(key: string, value: unknown): boolean;
}

function readVerified(file: string): string | null {
  const [json, copy] = readFileSync(file, 'utf8').split('\n', 2);
  return json && json === copy ? json : null;
}

/** Whether a file is a whole value of some such cache. No other program writes that shape. */
export function isDiskCacheFile(file: string): boolean {
  const text = openFiles().read(file) ?? '';
  const line = text.slice(0, text.indexOf('\n') + 1);
  return /^[{\d[]/.test(line) && text.startsWith(line, line.length);
}

/** Each file starts with its JSON twice. Comparing the two lines finds a torn write or a damaged byte. */
export function openDiskCache(folder: string): DiskCache {
  const path = (key: string): string => under(folder, fileName(key));
  return {
    get(key) {
      const file = path(key);
      if (!existsSync(file)) return undefined;
      try {
        // A read that meets another process's write can be torn; the next one will not be.
        const json = readVerified(file) ?? readVerified(file);
        return json === null ? undefined : JSON.parse(json);
      } catch {
        // An empty folder in its place holds nothing to lose.
        tryTo(() => rmdirSync(file));
        return undefined;
      }
    },
    set(key, value) {
      const file = path(key);
      return tryTo(() => overwrite(file, `${JSON.stringify(value)}\n`.repeat(2)));
    },
  };
}
