import { join } from 'node:path';
import { openFiles, writeAtomically } from '@statusline-kit/core/internal';

/** Judges one value, or one line of a log, that is stored under `key`. */
export type IsSound = (key: string, value: unknown) => boolean;

interface StoredFile {
  path: string;
  key: string;
  isLog: boolean;
  /** The parts that can be read: a value's whole text, or a log's lines. */
  sound: string[];
  isDamaged: boolean;
}

function parses(text: string, check: (value: unknown) => boolean): boolean {
  try {
    return check(JSON.parse(text));
  } catch {
    return false;
  }
}

/** The files of a segment's store, whose reader passes over damage in silence. */
export function storedFiles(folder: string, isSound: IsSound = () => true): StoredFile[] {
  const files = openFiles();
  return files.list(folder).flatMap((name) => {
    const [, key, extension] = /^(.*)\.(jsonl?)$/.exec(name) ?? [];
    if (key === undefined) return [];
    const path = join(folder, name);
    const isLog = extension === 'jsonl';
    const text = files.read(path);
    const parts = isLog ? (text ?? '').split('\n').filter((line) => line.trim() !== '') : [text ?? ''];
    const sound = parts.filter((part) => parses(part, (value) => isSound(key, value)));
    return { path, key, isLog, sound, isDamaged: text === null || sound.length < parts.length };
  });
}

/** Rewrites a log with only the lines that can be read. */
export function mendLog({ path, sound }: StoredFile): void {
  writeAtomically(path, sound.map((line) => `\n${line}`).join(''));
}
