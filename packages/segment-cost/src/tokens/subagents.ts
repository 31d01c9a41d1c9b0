import type { Context } from '@statusline-kit/core';
import { add, type Counts, noTokens, usageReducer } from './usage';

/** A subagent's file, as it was when it was counted. A size of -1 means that the count is unfinished. */
type Entry = [name: string, size: number, modifiedAt: number, ...counts: Counts];

interface Changed {
  path: string;
  size: number;
  modifiedAt: number;
}

/** A session can have hundreds of files, nearly all finished. Only the latest are looked at on every refresh. */
const WATCHED_FILES = 24;
/** The rest are looked at this often, since a finished subagent can be resumed. */
const SWEEP_MS = 5000;
/** More changed files than this are left to the background. */
const FILES_PER_REFRESH = 8;
const BACKLOG_TTL_MS = 60_000;

const FOLDER = 'subagents';

const nameOf = (path: string): string => path.slice(path.lastIndexOf(FOLDER) + FOLDER.length + 1);

function isEntry(value: unknown): value is Entry {
  return Array.isArray(value) && value.length === 7 && typeof value[6] === 'number';
}

/** The saved entries by name, the last modified first. */
function readEntries({ sessionStore }: Context): Map<string, Entry> {
  const saved = sessionStore.get('subagents');
  return new Map(Array.isArray(saved) ? saved.filter(isEntry).map((entry) => [entry[0], entry]) : []);
}

function findChanged(paths: string[], entries: Map<string, Entry>, { files }: Context): Changed[] {
  return paths.flatMap((path): Changed[] => {
    const info = files.stat(path);
    const [, size, modifiedAt] = entries.get(nameOf(path)) ?? [];
    if (!info || (info.size === size && info.modifiedAt === modifiedAt)) return [];
    return [{ path, size: info.size, modifiedAt: info.modifiedAt }];
  });
}

async function countFiles(changed: Changed[], inherited: string, { transcript }: Context): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { path, size, modifiedAt } of changed) {
    const { state, partial } = await transcript.reduce(usageReducer(inherited), path);
    entries.push([nameOf(path), partial ? -1 : size, modifiedAt, ...state.total]);
  }
  return entries;
}

/** The tokens of all the session's subagents. A file is read only when it has changed. */
export async function subagentTokens(
  context: Context,
  inherited: string,
): Promise<{ total: Counts; partial: boolean }> {
  const { transcript, sessionStore, cache, input, now } = context;
  const paths = transcript.subagentFiles();
  if (paths.length === 0) return { total: noTokens(), partial: false };

  const entries = readEntries(context);
  const quiet = new Set([...entries.keys()].slice(WATCHED_FILES));
  const sweptAt = quiet.size > 0 ? Number(sessionStore.get('swept-at')) : now;
  const isSweep = !(sweptAt <= now && now < sweptAt + SWEEP_MS);
  const watched = isSweep ? paths : paths.filter((path) => !quiet.has(nameOf(path)));
  const changed = findChanged(watched, entries, context);

  const isBacklog = changed.length > FILES_PER_REFRESH;
  const count = (): Promise<Entry[]> => countFiles(changed, inherited, context);
  const backlogKey = `backlog:${input.session_id}:${entries.size}:${entries.values().next().value}`;
  const counted = await (isBacklog
    ? cache(backlogKey, { ttlMs: BACKLOG_TTL_MS, fallback: null }, count)
    : count());
  for (const entry of counted ?? []) entries.set(entry[0], entry);
  const partial = counted === null || counted.some(([, size]) => size < 0);

  if (counted?.length)
    sessionStore.set(
      'subagents',
      [...entries.values()].sort((a, b) => b[2] - a[2]),
    );
  if (isSweep && !partial) sessionStore.set('swept-at', now);
  if (quiet.size > 0) context.reloadAt((isSweep ? now : sweptAt) + SWEEP_MS);

  let total = noTokens();
  for (const path of paths) {
    const entry = entries.get(nameOf(path));
    if (entry) total = add(total, [entry[3], entry[4], entry[5], entry[6]]);
  }
  return { total, partial };
}
