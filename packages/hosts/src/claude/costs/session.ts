import { sep } from 'node:path';
import { openFiles } from '@statusline-kit/core/internal';
import type { SessionFile } from '../transcript/projects';
import { subagentFilesOf } from '../transcript/subagents';
import { MESSAGE, REPLY, type RunningTotal, TOTAL } from './kinds';
import { type Found, type Records, withRecords } from './records';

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
  /** Those before the last total that are known, lowest first. */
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

export const sessionIdOf = ({ path }: SessionFile): string =>
  path.slice(path.lastIndexOf(sep) + 1, -'.jsonl'.length);

/** The exits between `floor` and the last total, which counted from the same start. */
function exitsBefore(records: Records, floor: number, last: Found<RunningTotal>): Exit[] {
  const exits: Exit[] = [];
  for (
    let total = records.last(TOTAL, floor, last.start);
    total && total.value.startedAt === last.value.startedAt;
  ) {
    const reply = records.last(REPLY, 0, total.start);
    if (!reply) break;
    exits.unshift([total.value.usd, total.value.apiMs, reply.value.at]);
    total = records.last(TOTAL, floor, reply.start);
  }
  return exits;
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
  const floor = Math.max(0, (grown?.size ?? 0) - REREAD_BYTES);
  return withRecords(file, (records) => {
    const found = records.last(TOTAL, floor);
    const total = found?.value ?? null;
    const later = records.last(REPLY, found?.end ?? floor)?.value;
    const hasOpenSubagents = later !== undefined && subagentFilesOf(path, openFiles()).length > 0;
    if (grown?.total && !total)
      return {
        ...grown,
        size,
        modifiedAt,
        ...(later && { model: later.model, laterAt: later.at, hasOpenSubagents }),
      };

    const reply = records.last(REPLY, 0, found?.start)?.value;
    const first = records.first(MESSAGE)?.value;
    const openedAt = first?.at ?? total?.startedAt ?? modifiedAt;
    const lastAt = reply?.at ?? openedAt;
    const startedAt = total?.startedAt ?? openedAt;
    // A killed session counts from zero when it is resumed. A branch's earlier records are copies, and paid for.
    const firstReply = openedAt < startedAt && !first?.isBranched ? records.first(REPLY)?.value : undefined;
    // What a fork inherited never changes, and its parent may be gone by now.
    const same = known?.total && known.total.startedAt === total?.startedAt ? known : undefined;
    const exits = same?.total
      ? [...same.exits, [same.total.usd, same.total.apiMs, same.lastAt] satisfies Exit]
      : [];
    if (found && wantsExits) exits.push(...exitsBefore(records, floor, found));
    const uncounted = total ? later : reply;
    return {
      id: sessionIdOf(file),
      size,
      modifiedAt,
      project: first?.cwd ?? null,
      model: (later ?? reply)?.model ?? null,
      firstAt: same?.firstAt ?? Math.min(Math.max(startedAt, openedAt), lastAt),
      lastAt,
      total,
      exits: exits.filter(([usd], at) => usd > (exits[at - 1]?.[0] ?? 0) && usd < (total?.usd ?? 0)),
      inherited: same?.inherited ?? null,
      earlierAt: firstReply && firstReply.at < startedAt ? firstReply.at : null,
      laterAt: uncounted?.at ?? null,
      hasOpenSubagents,
    };
  });
}
