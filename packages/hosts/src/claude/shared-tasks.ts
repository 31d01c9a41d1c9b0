import { basename, join } from 'node:path';
import type { Files, Todo } from '@statusline-kit/core';
import { type Derive, isFinished, shortened } from '@statusline-kit/core/internal';
import { todosOf } from '../records/calls';

/** A longer list would cost a frame too much, and is left to the transcript. */
const MAX_FILES = 100;
/** The host leaves this behind when it empties a list. */
const EMPTIED_MARK = '.highwatermark';

interface Place {
  configDir: string;
  /** The transcript, which is named for the session. */
  path: string;
  /** The name that the user or a team has given the list. */
  name: string | null;
}

/** A task's file. `todos` is `null` while it is being written, and does not parse. */
interface TaskFile {
  id: string;
  todos: Todo[] | null;
}

/** With agent teams on, a session is a team by itself, named for the start of its id. */
function foldersOf({ configDir, path, name }: Place): string[] {
  const id = basename(path, '.jsonl');
  const names = name === null ? [`session-${id.slice(0, 8)}`, id] : [name];
  return names.map((each) => join(configDir, 'tasks', each.replace(/[^\w-]/g, '-')));
}

/** `null` when there are too many tasks. */
function readFolder(folder: string, files: Files): { tasks: TaskFile[]; wasEmptied: boolean } | null {
  const names = files.list(folder);
  const ids = names.flatMap((name) => /^(\d+)\.json$/.exec(name)?.[1] ?? []);
  if (ids.length > MAX_FILES) return null;
  const tasks = ids
    .sort((a, b) => Number(a) - Number(b))
    .map((id) => {
      const task = files.json(join(folder, `${id}.json`));
      return { id, todos: task === undefined ? null : shortened(todosOf([task])) };
    });
  return { tasks, wasEmptied: names.includes(EMPTIED_MARK) };
}

/** Agents and other sessions change the list without a word in this transcript. The host keeps a file for each task. */
export function sharedTasks(fromTranscript: Todo[], place: Place, derive: Derive): Todo[] {
  for (const folder of foldersOf(place)) {
    const list = derive(`tasks ${folder}`, (files) => readFolder(folder, files));
    if (list === null) break;
    if (list.tasks.length > 0)
      return list.tasks.flatMap(({ id, todos }) => todos ?? fromTranscript.filter((todo) => todo.id === id));
    if (list.wasEmptied && !isFinished(fromTranscript)) return [];
  }
  return fromTranscript;
}
