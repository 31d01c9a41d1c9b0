import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { tryTo } from './attempt';
import { writeAtomically } from './write';

/** False for a file that a dotfiles manager keeps read-only, which a rename would replace all the same. */
export function isWritable(file: string): boolean {
  return !existsSync(file) || tryTo(() => accessSync(file, constants.W_OK));
}

/** Where a path leads, even through a link whose target is yet to be made. */
function targetOf(file: string): string {
  if (existsSync(file)) return realpathSync(file);
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync(dirname(file)), readlinkSync(file))) : file;
}

function writeOver(file: string, content: Buffer): void {
  writeFileSync(file, content, { flag: 'r+' });
  truncateSync(file, content.length);
}

/** The file is never emptied, so the blocks that held its old content are there to take it back. */
function replaceInPlace(file: string, content: Buffer): void {
  const old = readFileSync(file);
  try {
    writeOver(file, content);
  } catch (error) {
    tryTo(() => writeOver(file, old));
    throw error;
  }
}

/** Saves a file of the user's through links, keeping its mode and owner. A failure leaves it as it was. */
export function replaceFile(file: string, text: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  const target = targetOf(file);
  // A rename would cut a hard link.
  if (stats && stats.nlink > 1) replaceInPlace(target, Buffer.from(text));
  else writeAtomically(target, text, stats);
}
