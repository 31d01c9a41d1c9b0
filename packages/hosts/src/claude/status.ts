import { type HostStatus, isFields } from '@statusline-kit/core';
import { startOf, under } from '@statusline-kit/core/internal';

const STATES: readonly HostStatus['state'][] = ['busy', 'waiting', 'shell', 'idle'];

export function statusFile(configDir: string, pid: number): string {
  return under(configDir, 'sessions', `${pid}.json`);
}

/** Whether the process that wrote a status file has ended, and left its id to another. */
export function isOfEndedProcess(file: unknown, pid: number): boolean {
  const named = isFields(file) ? file.procStart : null;
  return typeof named === 'string' && named !== (startOf(pid) ?? named);
}

export function readStatus(file: unknown, sessionId: string | null): HostStatus | null {
  if (!isFields(file)) return null;
  // The file follows `/clear` a moment late, and a process id can be reused.
  if (typeof file.sessionId === 'string' && sessionId !== null && file.sessionId !== sessionId) return null;
  const state = STATES.find((known) => known === file.status);
  if (!state) return null;
  const since = typeof file.statusUpdatedAt === 'number' ? file.statusUpdatedAt : null;
  const { waitingFor, startedAt, tmux, kind, jobId } = file;
  // As in `work:@3.%3`.
  const pane = typeof tmux === 'string' && /%\d+$/.exec(tmux)?.[0];
  const job = kind === 'bg' && /^[\w-]+$/.exec(String(jobId ?? file.sessionId))?.[0];
  return {
    state,
    since,
    ...(state === 'waiting' && typeof waitingFor === 'string' && { waitingFor }),
    ...(Boolean(file.bridgeSessionId) && { isRemote: true }),
    ...(pane && { pane }),
    ...(job && { attachCommand: `claude attach ${job}` }),
    ...(typeof startedAt === 'number' && { startedAt }),
  };
}
