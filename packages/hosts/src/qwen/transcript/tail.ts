/** What the end of a log says of the present. */
import { type Fields, type Files, fieldAt, isFields } from '@statusline-kit/core';
import { hasChanged, openFiles, readEnd, type Watched } from '@statusline-kit/core/internal';
import { fieldsIn, stringOf, timeOf } from '../../records/values';

/** Qwen Code writes the title again whenever half of this has been added. */
const TAIL_BYTES = 64 * 1024;
/** Far longer than a prompt takes from the history to the log, hooks included. */
const SUBMIT_MS = 60_000;

/** An engine serves one window, so one is enough. */
let known: { log: string; sources: Watched; tail: Buffer } | undefined;

function tailOf(log: string): Buffer {
  if (known?.log !== log || hasChanged(known.sources)) {
    const sources: Watched = new Map();
    openFiles(sources).stat(log);
    known = { log, sources, tail: readEnd(log, 'tail', TAIL_BYTES) };
  }
  return known.tail;
}

/** The records that hold `mark`, the latest first. One that is cut off has no fields. */
function* latestWith(log: string, mark: string): Generator<Fields, undefined> {
  let bytes = tailOf(log);
  for (let hit = bytes.lastIndexOf(mark); hit >= 0; hit = bytes.lastIndexOf(mark)) {
    const start = bytes.lastIndexOf('\n', hit) + 1;
    yield fieldsIn(bytes.toString('utf8', start, bytes.indexOf('\n', hit)));
    bytes = bytes.subarray(0, start);
  }
}

/** From `/rename`, or made by a model. */
export function titleOf(log: string): string | null {
  const [record] = latestWith(log, '"subtype":"custom_title"');
  return stringOf(fieldAt(record, 'systemPayload.customTitle'));
}

/** Whether a `/goal` is open. Each change to it has a record, and each record of its turns names it. */
export function hasGoal(log: string, files: Files): boolean {
  if (!files.stat(log)) return false;
  for (const record of latestWith(log, '"goalId"')) {
    if (record.goalContext) return true;
    if (record.subtype !== 'goal_state') continue;
    const status = fieldAt(record, 'systemPayload.snapshot.goal.status');
    return status !== null && status !== 'complete';
  }
  return false;
}

/**
 * When the person took the last prompt back, with Esc before any reply. The log keeps such a prompt and says no more.
 * But each prompt goes into the history just before it goes into the log, and Esc removes it from there.
 */
export function withdrawnAt(log: string, historyFile: string, files: Files): number | null {
  const changedAt = files.stat(historyFile)?.modifiedAt;
  if (changedAt === undefined || !files.stat(log)) return null;
  const [last, before] = latestWith(log, '"message":{"role"');
  const sentAt = last?.type === 'user' && last.subtype === undefined ? timeOf(last.timestamp) : null;
  if (sentAt === null || changedAt <= sentAt) return null;
  const history = files.json(historyFile);
  if (!Array.isArray(history)) return null;
  const from = Math.max(timeOf(before?.timestamp) ?? 0, sentAt - SUBMIT_MS);
  const isKept = history.filter(isFields).some(({ timestamp }) => {
    const at = timeOf(timestamp) ?? 0;
    return at >= from && at <= sentAt;
  });
  return isKept ? null : changedAt;
}
