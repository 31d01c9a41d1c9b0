import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tryTo } from './attempt';
import { movePath, removePath } from './tree';

/** False for a file that a dotfiles manager keeps read-only, which a rename would replace all the same. */
export function isWritable(file: string): boolean {
  return !existsSync(file) || tryTo(() => accessSync(file, constants.W_OK));
}

/** Saves a file of the user's through links, keeping its mode and owner. What watches it never sees half. */
export function replaceFile(file: string, text: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  // A rename would cut a hard link, or a symbolic link whose target is yet to be made.
  if (!stats || stats.nlink > 1) {
    writeFileSync(file, text, { mode: 0o600 });
    return;
  }
  const target = realpathSync(file);
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, text, { mode: 0o600 });
    tryTo(() => chownSync(temporary, stats.uid, stats.gid));
    chmodSync(temporary, stats.mode);
    movePath(temporary, target);
  } finally {
    removePath(temporary);
  }
}
