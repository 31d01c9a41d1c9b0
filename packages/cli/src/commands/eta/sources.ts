import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { progress } from '@clack/prompts';
import {
  claudeDir,
  type Env,
  fingerprint,
  messageOf,
  openFiles,
  scanTranscript,
} from '@statusline-kit/core/engine';
import type { Source } from '@statusline-kit/segment-eta/engine';
import { printable } from '../../output/report';

export function projectsDir(env: Env): string {
  return join(claudeDir(env), 'projects');
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch (error) {
    console.error(printable(`Skipped a transcript: ${messageOf(error)}`));
    return false;
  }
}

/** The transcripts of the user's sessions. Subagents' lie in deeper folders or, on old hosts, are named `agent-*`. */
export function findSources(env: Env): Source[] {
  const files = openFiles();
  const inside = (folder: string): string[] => files.list(folder).map((name) => join(folder, name));
  return inside(projectsDir(env))
    .flatMap(inside)
    .filter((path) => /[\\/](?!agent-)[^\\/]+\.jsonl$/i.test(path))
    .flatMap((path): Source[] => {
      const info = files.stat(path);
      if (!info || info.isDirectory || !isReadable(path)) return [];
      const stamp = fingerprint(`${path} ${info.size} ${info.modifiedAt}`);
      return [{ stamp, bytes: info.size, session: (onEvent) => scanTranscript(path, onEvent) }];
    });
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
