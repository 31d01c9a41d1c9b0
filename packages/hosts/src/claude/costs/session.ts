import { basename } from 'node:path';
import type { Fields } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';
import type { SessionFile } from '../transcript/projects';
import { subagentFilesOf } from '../transcript/subagents';
import { stringOf, timeOf } from '../transcript/values';
import { linesOf, recordIn } from './records';
import { type Reply, type RunningTotal, replyIn, totalIn } from './total';

/** The total when the host left the session, and the time of the last reply before that. */
type Exit = [usd: number, apiMs: number, at: number];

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
  /** Those that are known, lowest first. */
  exits: Exit[];
  /** The part of the total that a fork took over from its parent. */
  inherited: RunningTotal | 'unknown' | null;
  /** The time of some work from before the total began to count, and of the last reply after it was written. */
  earlierAt: number | null;
  laterAt: number | null;
  /** There are replies after the total, and subagents, which may be on other models. */
  hasOpenSubagents: boolean;
}

/** What was the end of a file may have been the middle of a total's line. */
const REREAD_BYTES = 16 * 1024;

export const sessionIdOf = ({ path }: SessionFile): string => basename(path).replace(/\.jsonl$/i, '');

function firstRecordOf({ path, size }: SessionFile, isWanted: (record: Fields) => unknown): Fields {
  for (const line of linesOf(path, 0, size, 'first')) {
    const record = recordIn(line);
    if (isWanted(record)) return record;
  }
  return {};
}

interface Tail {
  /** The totals that were found, the last first, each with the reply before it. */
  totals: { total: RunningTotal; reply: Reply | null }[];
  /** The last reply, if no total follows it. */
  later: Reply | null;
}

/** Reads back to the last total, or with `wantsAll` through all of them, but no further than `floor`. */
function tailOf({ path, size }: SessionFile, floor: number, wantsAll: boolean): Tail {
  const tail: Tail = { totals: [], later: null };
  let offset = size;
  for (const line of linesOf(path, 0, size, 'last')) {
    offset -= line.length + 1;
    const current = tail.totals.at(-1);
    const needsReply = !(current ? current.reply : tail.later);
    const reply = needsReply && line.includes('"assistant"') && replyIn(recordIn(line));
    if (reply && current) current.reply = reply;
    else if (reply) tail.later = reply;
    // A total can be written several times with no reply between.
    const total = !(current && needsReply) && line.includes('"cost-state"') && totalIn(recordIn(line));
    if (total) tail.totals.push({ total, reply: null });
    else if ((reply || !needsReply) && (offset < floor || (current && !wantsAll))) break;
  }
  return tail;
}

/**
 * Given what was `known` of a file that has grown, it does not search again where it has searched.
 *
 * @param wantsExits Search for the earlier totals too, which takes all of the file.
 */
export function readSessionCost(
  file: SessionFile,
  known: SessionCost | undefined,
  wantsExits: boolean,
): SessionCost {
  const { path, size, modifiedAt } = file;
  const grown = known && known.size < size ? known : undefined;
  const { totals, later } = tailOf(file, grown ? grown.size - REREAD_BYTES : 0, wantsExits);
  const { total = null, reply = null } = totals[0] ?? {};
  const latest = {
    size,
    modifiedAt,
    model: (later ?? reply)?.model ?? null,
    laterAt: later?.at ?? null,
    hasOpenSubagents: later !== null && subagentFilesOf(path, openFiles()).length > 0,
  };
  if (grown?.total && !total) return { ...grown, ...latest };

  const same = known?.total && known.total.startedAt === total?.startedAt ? known : undefined;
  const found = totals.flatMap(({ total: each, reply: last }): Exit[] =>
    last && each.startedAt === total?.startedAt ? [[each.usd, each.apiMs, last.at]] : [],
  );
  const exits = [...new Map([...(same?.exits ?? []), ...found].map((exit) => [exit[0], exit])).values()];
  const first = firstRecordOf(file, ({ cwd, message }) => cwd || message);
  const openedAt = timeOf(first.timestamp) ?? total?.startedAt ?? modifiedAt;
  const lastAt = (reply ?? later)?.at ?? openedAt;
  const startedAt = total?.startedAt ?? openedAt;
  // A killed session counts from zero when it is resumed. A branch's earlier records are copies, and paid for.
  const firstReply = openedAt < startedAt && !first.forkedFrom && replyIn(firstRecordOf(file, replyIn));
  return {
    id: sessionIdOf(file),
    ...latest,
    project: stringOf(first.cwd),
    firstAt: same?.firstAt ?? Math.min(Math.max(startedAt, openedAt), lastAt),
    lastAt,
    total,
    exits: exits.sort(([a], [b]) => a - b),
    // What a fork inherited never changes, and its parent may be gone by now.
    inherited: same?.inherited ?? null,
    earlierAt: firstReply && firstReply.at < startedAt ? firstReply.at : null,
  };
}
