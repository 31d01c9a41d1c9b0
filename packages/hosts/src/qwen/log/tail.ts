/** What the end of a log says of the present. */
import { type Fields, type Files, fieldAt, isFields } from '@statusline-kit/core';
import {
  hasChanged,
  openFiles,
  openTranscriptFile,
  tryTo,
  type Watched,
} from '@statusline-kit/core/internal';
import { fieldsIn, stringOf, timeOf } from '../../records/values';
import { logFormat } from './events';

/** Qwen Code writes the title again whenever half of this has been added. */
const TAIL_BYTES = 64 * 1024;
/** Far longer than a prompt takes from the history to the log, hooks included. */
const SUBMIT_MS = 60_000;

function tailOf(log: string): Buffer {
  let tail: Buffer = Buffer.alloc(0);
  tryTo(() => {
    const file = openTranscriptFile(log, logFormat);
    if (!file) return;
    try {
      tail = file.read(Math.max(0, file.size - TAIL_BYTES), file.size);
    } finally {
      file.close();
    }
  });
  return tail;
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

let known: { log: string; title: string | null; sources: Watched } | undefined;

/** From `/rename`, or made by a model. */
export function titleOf(log: string): string | null {
  if (known?.log !== log || hasChanged(known.sources)) {
    const sources: Watched = new Map();
    openFiles(sources).stat(log);
    const [record] = latestWith(log, '"subtype":"custom_title"');
    known = { log, sources, title: stringOf(fieldAt(record, 'systemPayload.customTitle')) };
  }
  return known.title;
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
