import { join } from 'node:path';
import type { Files } from '@statusline-kit/core';
import { branchName, type Head } from './head';
import type { Repository } from './repository';

export type OperationKind = 'rebase' | 'am' | 'merge' | 'cherry-pick' | 'revert' | 'bisect';

export interface Operation {
  kind: OperationKind;
  /** The branch being rebased. The head itself is detached meanwhile. */
  branch?: string;
  progress?: { step: number; total: number };
}

/** The operation that git has stopped in the middle of, from the files that it leaves. */
export function readOperation({ gitDir, entries }: Repository, head: Head, files: Files): Operation | null {
  const has = (name: string): boolean => entries.includes(name) || head.markers.includes(name);
  const read = (folder: string, name: string): string => files.read(join(gitDir, folder, name))?.trim() ?? '';

  function series(kind: OperationKind, folder: string, stepFile: string, totalFile: string): Operation {
    const ref = read(folder, 'head-name');
    const step = Number(read(folder, stepFile));
    const total = Number(read(folder, totalFile));
    return {
      kind,
      ...(ref.startsWith('refs/') && { branch: branchName(ref) }),
      ...(step > 0 && step <= total && { progress: { step, total } }),
    };
  }

  if (has('rebase-merge')) return series('rebase', 'rebase-merge', 'msgnum', 'end');
  if (has('rebase-apply')) {
    const isMail = files.stat(join(gitDir, 'rebase-apply', 'applying')) !== null;
    return series(isMail ? 'am' : 'rebase', 'rebase-apply', 'next', 'last');
  }
  if (has('MERGE_HEAD')) return { kind: 'merge' };
  // Between the commits of a series, only the list of those still to do is there.
  const todo = has('sequencer') ? read('sequencer', 'todo') : '';
  if (has('CHERRY_PICK_HEAD') || todo.startsWith('pick')) return { kind: 'cherry-pick' };
  if (has('REVERT_HEAD') || todo.startsWith('revert')) return { kind: 'revert' };
  return has('BISECT_LOG') ? { kind: 'bisect' } : null;
}
