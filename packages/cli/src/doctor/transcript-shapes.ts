import { type Env, messageOf } from '@statusline-kit/core/internal';
import { type SessionFile, scanUnknownShapes, sessionFiles } from '@statusline-kit/hosts';
import { counted } from '../output/report';
import type { Finding } from './finding';

/** A change in Claude Code shows in the newest sessions. Reading this much of them takes about a second. */
const MAX_SESSIONS = 10;
const MAX_BYTES = 100 * 1024 * 1024;
const MAX_NAMES = 20;

function newestSessions(env: Env): SessionFile[] {
  const newest = sessionFiles(env)
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .slice(0, MAX_SESSIONS);
  let bytes = 0;
  return newest.filter(({ size }, index) => {
    bytes += size;
    return index === 0 || bytes <= MAX_BYTES;
  });
}

/** Counts, by name, what the newest transcripts hold that this version does not know. */
export function checkTranscriptShapes(env: Env): Finding[] {
  const counts = new Map<string, number>();
  const unreadable: Finding[] = [];
  const sessions = newestSessions(env);
  for (const { path } of sessions) {
    try {
      scanUnknownShapes(path, (name) => counts.set(name, (counts.get(name) ?? 0) + 1));
    } catch (error) {
      const text = `A transcript cannot be read: ${messageOf(error)}`;
      unreadable.push({ level: 'warning', text, next: 'Check who owns it, and its permissions' });
    }
  }
  if (sessions.length === unreadable.length) return unreadable;
  const where = `the latest ${counted(sessions.length - unreadable.length, 'session')}`;
  if (counts.size === 0)
    return [{ level: 'ok', text: `Every record in ${where} has a known shape` }, ...unreadable];
  const rows = [...counts].sort(([, a], [, b]) => b - a).map(([name, count]) => `${name}: ${count}`);
  return [
    {
      level: 'warning',
      text: `${counted(counts.size, 'unknown shape')} in ${where}, passed over`,
      details:
        rows.length > MAX_NAMES ? [...rows.slice(0, MAX_NAMES), `and ${rows.length - MAX_NAMES} more`] : rows,
      next: 'If the line is wrong about what Claude is doing, update statusline-kit, or report these names',
    },
    ...unreadable,
  ];
}
