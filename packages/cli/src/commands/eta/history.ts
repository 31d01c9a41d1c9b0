import { join } from 'node:path';
import type { Store } from '@statusline-kit/core';
import { type Env, segmentStore } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import {
  type Counts,
  countLostTurns,
  isNewerKey,
  isSoundEntry,
  JOBS,
  type Learned,
  learn,
  type Source,
  TURNS,
} from '@statusline-kit/segment-eta/commands';
import { counted, shortPath } from '../../output/report';
import { mendLog, storedFiles } from '../../stored-files';
import { withProgress } from './sources';

export function historyDir(env: Env): string {
  return join(stateDir(env), 'data', 'eta');
}

export function historyStore(env: Env): Store {
  return segmentStore(stateDir(env), { name: 'eta' });
}

/** `12 turns`, or `12 turns and 2 jobs`. */
export function turnsAndJobs({ turns, jobs }: Counts, adjective = ''): string {
  const ofTurns = counted(turns, `${adjective}turn`);
  return jobs > 0 ? `${ofTurns} and ${counted(jobs, `${adjective}job`)}` : ofTurns;
}

export interface Lesson extends Learned {
  wasDamaged: boolean;
}

/** Mends the history, and adds what it lacks from the transcripts. */
export async function learnFrom(
  sources: readonly Source[],
  env: Env,
  { showProgress, maxBytes }: { showProgress: boolean; maxBytes?: number },
): Promise<Lesson> {
  const store = historyStore(env);
  const damaged = storedFiles(historyDir(env), isSoundEntry).filter(
    ({ key, isDamaged }) => isDamaged && !isNewerKey(key),
  );
  const wasDamaged = damaged.length > 0 || countLostTurns(store) > 0;
  // The other files are summaries, which learning writes afresh.
  for (const file of damaged) if (file.isLog) mendLog(file);
  const learned = await withProgress(sources, showProgress, (onRead) =>
    learn(store, sources, onRead, maxBytes),
  );
  if (learned) return { ...learned, wasDamaged };
  throw new Error(
    `Could not write to ${shortPath(historyDir(env), env)}. Check its permissions and the free space, then run "statusline eta learn".`,
  );
}

/** What learning took away, or could not bring back. */
export function lossesOf({ wasDamaged, dropped }: Lesson): string[] {
  const oldest = (count: number, noun: string, cap: number): string[] =>
    count > 0
      ? [
          `Dropped the oldest ${counted(count, noun)}: history keeps the latest ${cap.toLocaleString('en')} or so.`,
        ]
      : [];
  return [
    ...(wasDamaged
      ? ['The history was damaged, and is mended. A lost turn is back only if its transcript is still there.']
      : []),
    ...oldest(dropped.turns, 'turn', TURNS.cap),
    ...oldest(dropped.jobs, 'job', JOBS.cap),
  ];
}
