/** Each thread has a log, `sessions/YYYY/MM/DD/rollout-TIME-ID.jsonl`, under the local day on which the file was made. */
import { basename, join } from 'node:path';
import type { Files, Input } from '@statusline-kit/core';
import { type Env, openFiles, readEnd, under } from '@statusline-kit/core/internal';
import { fieldsIn, stringOf } from '../../records/values';
import { codexHome } from '../names';

const DAY_MS = 86_400_000;
/** The first record is long, but says whose log it is before it gets to the instructions. */
const HEAD_BYTES = 4096;
/** The record of a turn's end repeats its answer. */
const TAIL_BYTES = 128 * 1024;
/** Each day that is searched for subagents costs every refresh a look at its folder. */
const MAX_SUBAGENT_DAYS = 14;

/** A thread's id starts with the time at which it began. This is that day at the earliest, in any time zone. */
function firstDayOf(threadId: string): string | null {
  const time = /^(0[\da-f]{7})-([\da-f]{4})-7/.exec(threadId)?.slice(1).join('');
  return time ? new Date(Number.parseInt(time, 16) - DAY_MS).toISOString().slice(0, 10) : null;
}

/** The logs of each day from `first` on, newest first. */
function* logsByDay(sessions: string, first: string, files: Files, date: string[] = []): Generator<string[]> {
  const folder = under(sessions, ...date);
  const names = files.list(folder).toSorted().reverse();
  if (date.length === 3) {
    yield names.filter((name) => name.endsWith('.jsonl')).map((name) => under(folder, name));
    return;
  }
  for (const name of names) {
    const day = [...date, name].join('-');
    if (/^\d+$/.test(name) && day >= first.slice(0, day.length))
      yield* logsByDay(sessions, first, files, [...date, name]);
  }
}

/** A text field at the start of a log's first record. */
export function headField(log: string, name: string): string | null {
  return new RegExp(`"${name}":"([^"]+)"`).exec(readEnd(log, 'head', HEAD_BYTES).toString())?.[1] ?? null;
}

/** When a log was last written to, if its turn has not ended. */
export function workingAt(log: string, files: Files): number | null {
  const info = files.stat(log);
  const tail = readEnd(log, 'tail', TAIL_BYTES).toString();
  const mark = tail.match(/"type":"(task_started|task_complete|turn_aborted)"/g)?.at(-1);
  return info && (!mark || mark.includes('started')) ? info.modifiedAt : null;
}

/** The logs of the latest day that has any, newest first. */
export function latestLogs(env: Env): string[] {
  const [logs = []] = logsByDay(under(codexHome(env), 'sessions'), '', openFiles());
  return logs;
}

/** A thread has no log before its first prompt, and a rewind gives it a new one. So the latest day is always searched. */
export function findLogs(): (input: Input, env: Env) => string | null {
  let last: { id: string; log: string | null } | undefined;
  return ({ session_id: id, transcript_path: named }, env) => {
    const first = id && firstDayOf(id);
    if (named !== null || !id || !first) return named;
    const known = last?.id === id ? last.log : null;
    for (const logs of logsByDay(under(codexHome(env), 'sessions'), first, openFiles())) {
      last = { id, log: logs.find((log) => basename(log).includes(id)) ?? known };
      if (last.log) return last.log;
    }
    return null;
  };
}

const owners = new Map<string, string>();

/** The thread at the top of the family that a log belongs to. */
function ownerOf(log: string, files: Files): string | null {
  // Looking at a file that is still empty has it watched, so that it is read again.
  if (!owners.has(log) && files.stat(log)) {
    const owner = headField(log, 'session_id');
    if (owner) owners.set(log, owner);
  }
  return owners.get(log) ?? null;
}

/** The thread's own logs from before a rewind are among them, since those tokens were spent too. */
export function subagentLogsOf(log: string, files: Files): string[] {
  const id = /T[\d-]{8}-([\da-f-]{36})/.exec(basename(log))?.[1];
  const first = id && firstDayOf(id);
  if (!id || !first) return [];
  const days = [...logsByDay(join(log, '../../../..'), first, files)];
  return days
    .slice(-MAX_SUBAGENT_DAYS)
    .flat()
    .filter((other) => other !== log && ownerOf(other, files) === id);
}

/** Each new name is added to the end of an index. */
export function threadNameOf(
  { id, transcript }: { id: string; transcript: string },
  files: Files,
): string | null {
  const index = files.read(join(transcript, '../../../../../session_index.jsonl')) ?? '';
  const at = index.lastIndexOf(`{"id":"${id}"`);
  return at < 0 ? null : stringOf(fieldsIn(index.slice(at).split('\n', 1).join()).thread_name);
}
