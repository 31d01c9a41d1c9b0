import { accessSync, constants } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { progress } from '@clack/prompts';
import { type Env, fingerprint, messageOf, scanTranscript } from '@statusline-kit/core/internal';
import { claude, sessionFiles } from '@statusline-kit/hosts';
import type { Source } from '@statusline-kit/segment-eta/commands';
import { printable } from '../../output/report';

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch (error) {
    console.error(printable(`Skipped a transcript: ${messageOf(error)}`));
    return false;
  }
}

/** Newest first, since those say most about how the person works today. */
export function findSources(env: Env): Source[] {
  return sessionFiles(env)
    .filter(({ path }) => isReadable(path))
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .map(({ path, size, modifiedAt }) => ({
      stamp: fingerprint(`${path} ${size} ${modifiedAt}`),
      bytes: size,
      session: (onEvent) => scanTranscript(path, claude.transcript, onEvent),
    }));
}

/** Runs `read` under a progress bar, where there is a terminal to draw one on. */
export async function withProgress<T>(
  sources: readonly Source[],
  isWanted: boolean,
  read: (onRead: (source: Source) => Promise<void>) => Promise<T>,
): Promise<T> {
  const max = sources.reduce((sum, source) => sum + source.bytes, 1);
  const bar = isWanted && process.stdout.isTTY ? progress({ max, onCancel: () => process.exit(130) }) : null;
  let count = 0;
  bar?.start('Reading transcripts');
  try {
    return await read(async ({ bytes }) => {
      bar?.advance(bytes, `Reading transcripts: ${++count} of ${sources.length}`);
      // Reading is synchronous, and the bar is drawn by a timer.
      await setImmediate();
    });
  } finally {
    bar?.clear();
  }
}
