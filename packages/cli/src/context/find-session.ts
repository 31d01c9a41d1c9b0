import { accessSync, constants } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Env } from '@statusline-kit/core/internal';
import { projectsDir, sessionFiles } from '@statusline-kit/hosts';
import { shortPath } from '../output/report';

/** Claude Code cuts a project's name here, and adds a hash. */
const MAX_NAME_LENGTH = 200;

export interface FoundSession {
  id: string;
  path: string;
}

/** Whether Claude Code keeps the sessions that were started in `folder` under this name. */
function isProjectOf(name: string, folder: string): boolean {
  const plain = folder.normalize('NFC').replace(/[^a-zA-Z0-9]/g, '-');
  // A drive letter comes in either case.
  const fold = (text: string): string => (process.platform === 'win32' ? text.toLowerCase() : text);
  return fold(name.slice(0, MAX_NAME_LENGTH)) === fold(plain.slice(0, MAX_NAME_LENGTH));
}

function byId(sessions: readonly FoundSession[], typed: string, env: Env): FoundSession {
  const wanted = typed.trim().toLowerCase();
  const matches = sessions.filter(({ id }) => wanted !== '' && id.toLowerCase().startsWith(wanted));
  const found = matches.find(({ id }) => id.toLowerCase() === wanted);
  const ids = [...new Set(matches.map(({ id }) => id))];
  if (!found && ids.length > 1)
    throw new Error(
      `"${typed}" is the start of ${ids.length} session ids, such as ${ids.slice(0, 2).join(' and ')}. Give more of it.`,
    );
  const session = found ?? matches[0];
  if (session) return session;
  throw new Error(
    `There is no session "${typed}" in ${shortPath(projectsDir(env), env)}. /status in Claude Code shows a session's id.`,
  );
}

/** The session with this id, or else the one of `folder` that was written to last. */
export function findSession(env: Env, folder: string, id: string | undefined): FoundSession {
  const sessions = sessionFiles(env)
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .map(({ path }) => ({ path, id: basename(path, '.jsonl') }));
  const session =
    id === undefined
      ? sessions.find(({ path }) => isProjectOf(basename(dirname(path)), folder))
      : byId(sessions, id, env);
  if (!session)
    throw new Error(
      `No session was started in ${shortPath(folder, env)}. Run this where you start Claude Code, or give --session an id.`,
    );
  // A file that cannot be read would pass for an empty session.
  accessSync(session.path, constants.R_OK);
  return session;
}
