import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Input } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';

/** A session that saves no transcript would otherwise have every project searched at each refresh. */
const SEARCH_EVERY_MS = 30_000;

/** The host names a transcript for its session, in a folder for the project. */
function search(named: string): string | undefined {
  const projects = dirname(dirname(named));
  const folders = basename(projects) === 'projects' ? openFiles().list(projects) : [];
  return folders.map((folder) => join(projects, folder, basename(named))).find((file) => existsSync(file));
}

/**
 * Gives the function that finds a session's transcript. After a move to a worktree, some hosts name a file there that
 * they never make, and go on writing to the one that they had.
 */
export function findTranscripts(
  earlierPathOf: (sessionId: string) => unknown,
): (input: Input) => string | null {
  let last = { named: '', found: '', at: -Infinity };
  return ({ transcript_path: named, session_id: id, cost }) => {
    // Before its first reply a session has no transcript anywhere.
    if (named === null || id === null || cost.total_cost_usd === 0 || existsSync(named)) return named;
    if (last.named !== named || performance.now() - last.at > SEARCH_EVERY_MS) {
      const earlier = earlierPathOf(id);
      const isSameFile =
        typeof earlier === 'string' && basename(earlier) === basename(named) && existsSync(earlier);
      last = { named, found: isSameFile ? earlier : (search(named) ?? named), at: performance.now() };
    }
    return last.found;
  };
}
