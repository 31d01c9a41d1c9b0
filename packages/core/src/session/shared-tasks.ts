import { basename, join } from 'node:path';
import type { Files } from '../api/context';
import type { Todo } from '../api/transcript';
import { todosOf } from '../transcript/todo-events';
import { isFinished, shortened } from './tasks';

/** A longer list would cost a frame too much, and is left to the transcript. */
const MAX_FILES = 100;
/** The host leaves this behind when it empties a list. */
const EMPTIED_MARK = '.highwatermark';

interface Place {
  configDir: string;
  /** The transcript, which is named for the session. */
  path: string;
  team: string | null;
}

/** With agent teams on, a session is a team by itself, named for the start of its id. */
function foldersOf({ configDir, path, team }: Place): string[] {
  const id = basename(path, '.jsonl');
  const names = team === null ? [`session-${id.slice(0, 8)}`, id] : [team];
  return names.map((name) => join(configDir, 'tasks', name.replace(/[^\w-]/g, '-')));
}

/** Agents and teammates change the list without a word in the session's transcript. The host keeps a file for each task. */
export function sharedTasks(fromTranscript: Todo[], place: Place, files: Files): Todo[] {
  for (const folder of foldersOf(place)) {
    const names = files.list(folder);
    const ids = names.flatMap((name) => /^(\d+)\.json$/.exec(name)?.[1] ?? []);
    if (ids.length > MAX_FILES) break;
    if (ids.length === 0) {
      if (names.includes(EMPTIED_MARK) && !isFinished(fromTranscript)) return [];
      continue;
    }
    return ids
      .sort((a, b) => Number(a) - Number(b))
      .flatMap((id) => {
        const task = files.json(join(folder, `${id}.json`));
        // A file that is being written does not parse.
        return task === undefined
          ? fromTranscript.filter((todo) => todo.id === id)
          : shortened(todosOf([task]));
      });
  }
  return fromTranscript;
}
