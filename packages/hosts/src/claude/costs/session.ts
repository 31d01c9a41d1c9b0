import { basename } from 'node:path';
import type { Fields } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';
import type { SessionFile } from '../transcript/projects';
import { subagentFilesOf } from '../transcript/subagents';
import { stringOf, timeOf } from '../transcript/values';
import { linesOf, recordIn } from './records';
import { type RunningTotal, replyIn, totalIn } from './total';

/** What a transcript says of its session's cost. It holds no text of the conversation. */
export interface SessionCost {
  id: string;
  /** Of the file, when it was read. */
  size: number;
  modifiedAt: number;
  project: string | null;
  /** That of the last reply. */
  model: string | null;
  /** When the work that `total` counts began, and when it ended. */
  firstAt: number;
  lastAt: number;
  total: RunningTotal | null;
  /** The part of the total that a fork took over from its parent. */
  inherited: RunningTotal | 'unknown' | null;
  /** The time of some work from before the total began to count, and of the last reply after it was written. */
  earlierAt: number | null;
  laterAt: number | null;
  /** There are replies after the total, and subagents, which may be on other models. */
  hasOpenSubagents: boolean;
}

/** A record can be dated a little before the total that counts it begins. */
const EARLY_MS = 60_000;
/** What was the end of a file may have been the middle of a total's line. */
const REREAD_BYTES = 16 * 1024;

export const sessionIdOf = ({ path }: SessionFile): string => basename(path).replace(/\.jsonl$/i, '');

function firstMessageOf({ path, size }: SessionFile): Fields {
  for (const line of linesOf(path, 0, size, 'first')) {
    const record = recordIn(line);
    if (record.cwd || record.message) return record;
  }
  return {};
}

type Reply = ReturnType<typeof replyIn>;

/** The last total after `floor`, the last reply before it, and the last reply after it. */
function tailOf(
  { path, size }: SessionFile,
  floor: number,
): [RunningTotal | null, before: Reply, after: Reply] {
  let total: RunningTotal | null = null;
  let after: Reply = null;
  let offset = size;
  for (const line of linesOf(path, 0, size, 'last')) {
    offset -= line.length + 1;
    if (total) {
      const before = line.includes('"assistant"') && replyIn(recordIn(line));
      if (before) return [total, before, after];
      continue;
    }
    if (line.includes('"cost-state"')) total = totalIn(recordIn(line));
    if (!after && line.includes('"assistant"')) after = replyIn(recordIn(line));
    if (!total && after && offset < floor) break;
  }
  return [total, null, after];
}

/** Given what was `known` of a file that has grown, it does not search again where it has searched. */
export function readSessionCost(file: SessionFile, known?: SessionCost): SessionCost {
  const { path, size, modifiedAt } = file;
  const grown = known && known.size < size ? known : undefined;
  const [total, before, after] = tailOf(file, grown ? grown.size - REREAD_BYTES : 0);
  const latest = {
    size,
    modifiedAt,
    model: (after ?? before)?.model ?? null,
    laterAt: after?.at ?? null,
    hasOpenSubagents: after !== null && subagentFilesOf(path, openFiles()).length > 0,
  };
  if (grown?.total && !total) return { ...grown, ...latest };

  const first = firstMessageOf(file);
  const openedAt = timeOf(first.timestamp) ?? total?.startedAt ?? modifiedAt;
  const lastAt = (before ?? after)?.at ?? openedAt;
  const startedAt = total?.startedAt ?? openedAt;
  const isLate = openedAt < startedAt - EARLY_MS;
  return {
    id: sessionIdOf(file),
    ...latest,
    project: stringOf(first.cwd),
    firstAt: Math.min(isLate ? startedAt : openedAt, lastAt),
    lastAt,
    total,
    inherited: null,
    // A branch begins with copies of its parent's records, which the parent has paid for.
    earlierAt: isLate && !first.forkedFrom ? openedAt : null,
  };
}
