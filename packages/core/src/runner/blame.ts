import { closeSync, openSync, readdirSync, readFileSync, statSync, unlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { inFolder, tryTo } from '../state/write';
import { isAlive } from './locks';

const NOTE_LENGTH = 64;
let opened = 0;

/**
 * A file that says whose code this process is running right now. A process that blocks is killed without a
 * chance to report why, so the next one reads the note that it left.
 */
export interface BlameNote {
  /** The empty string blames nobody. */
  write(culprit: string): void;
  remove(): void;
}

export function openBlameNote(folder: string): BlameNote {
  const file = join(folder, `${process.pid}-${opened++}`);
  let descriptor: number | undefined;
  tryTo(() => {
    descriptor = inFolder(file, () => openSync(file, 'w', 0o600));
  });
  const ifOpen = (use: (descriptor: number) => void): void =>
    void tryTo(() => descriptor !== undefined && use(descriptor));
  return {
    write: (culprit) => ifOpen((open) => writeSync(open, culprit.padEnd(NOTE_LENGTH), 0)),
    remove: () =>
      ifOpen((open) => {
        descriptor = undefined;
        closeSync(open);
        unlinkSync(file);
      }),
  };
}

/** The culprits named by processes that died, or that have been stuck for `stuckMs`, in somebody's code. */
export function collectBlame(folder: string, stuckMs: number): string[] {
  const culprits: string[] = [];
  tryTo(() => {
    for (const name of readdirSync(folder)) {
      const file = join(folder, name);
      tryTo(() => {
        const isDead = !isAlive(Number.parseInt(name, 10));
        const culprit = readFileSync(file, 'utf8').trim();
        if (culprit && (isDead || Date.now() - statSync(file).mtimeMs > stuckMs)) culprits.push(culprit);
        if (isDead) unlinkSync(file);
      });
    }
  });
  return culprits;
}
