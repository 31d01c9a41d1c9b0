import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { readText, type Sources } from '@statusline-kit/config/manage';
import { isWritable, replaceFile } from '@statusline-kit/core/internal';

const BOM = '\uFEFF';

/** A config on disk. Its texts have no byte-order mark and end their lines with LF, however it is saved. */
export interface ConfigFile {
  /** With links followed. */
  realPath: string;
  /** `null` for a file that is yet to be made. */
  text: string | null;
  /** Whether something else has written or removed it since it was read or saved here. */
  hasChanged(): boolean;
  /** Gives what it wrote. */
  write(text: string): Buffer;
}

function bytesOf(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch {
    return null;
  }
}

export function openConfigFile(path: string, sources: Sources): ConfigFile {
  const exists = existsSync(path);
  const realPath = exists ? realpathSync.native(path) : path;
  const found = exists ? readText(realPath, sources) : null;
  let known = exists ? sources.read(realPath) : null;
  const mark = known?.toString('utf8', 0, 3) === BOM ? BOM : '';
  // A file with several kinds of line ending keeps each as it is.
  const [first = '\n', ...others] = new Set(found?.match(/\r\n?|\n/g));
  const ending = others.length === 0 ? first : '\n';
  return {
    realPath,
    text: found?.replaceAll(ending, '\n') ?? null,
    hasChanged() {
      const now = bytesOf(path);
      return now && known ? !now.equals(known) : now !== known;
    },
    write(text) {
      if (!isWritable(path)) throw new Error('it is read-only');
      const content = mark + text.replaceAll('\n', ending);
      mkdirSync(dirname(path), { recursive: true });
      replaceFile(path, content);
      known = Buffer.from(content);
      return known;
    },
  };
}
