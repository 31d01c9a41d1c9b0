import { type Fields, isFields, type JobKind } from '@statusline-kit/core';
import { type EventDetail, NOT_FOUND } from '@statusline-kit/core/internal';
import { countOf, fieldsOf, stringOf } from '../../records/values';

type Launch = Extract<EventDetail, { type: 'background-start' }>;

const LIVE_STATUSES = ['running', 'pending', 'paused'];
export const END_STATUSES = ['completed', 'failed', 'killed', 'stopped'];
const LAUNCH_STATUSES = ['async_launched', 'remote_launched', 'teammate_spawned', 'forked'];

export function launch(kind: JobKind, backgroundId: string, known: Partial<Launch>): Launch {
  const unknown = { callId: null, name: null, description: null, logId: null, timeoutMs: null };
  return {
    type: 'background-start',
    backgroundId,
    kind,
    isDetached: kind === 'remote',
    ...unknown,
    ...known,
  };
}

export function unknownStatusOf(result: Fields): string | undefined {
  const status = stringOf(result.status);
  const isKnown = [LIVE_STATUSES, END_STATUSES, LAUNCH_STATUSES].some((list) => list.includes(status ?? ''));
  return status === null || isKnown ? undefined : status;
}

/** Messages name a teammate without the `@team` of its full id. */
function teammateLaunch(callId: string, result: Fields): Launch {
  const name =
    stringOf(result.name) ?? stringOf(result.teammate_id ?? result.agent_id)?.split('@')[0] ?? null;
  const isDetached = (stringOf(result.tmux_pane_id) ?? 'in-process') !== 'in-process';
  return launch('teammate', name ?? callId, { callId, name, logId: stringOf(result.agentId), isDetached });
}

/** The work that goes on after a call has returned, if any. */
export function launchOf(callId: string, result: Fields): Launch | null {
  const shellId = stringOf(result.backgroundTaskId);
  if (shellId !== null) return launch('shell', shellId, { callId });
  const id = stringOf(result.agentId ?? result.taskId) ?? callId;
  const known = {
    callId,
    name: stringOf(result.workflowName ?? result.commandName),
    description: stringOf(result.description ?? result.summary),
    logId: stringOf(result.runId ?? result.agentId),
  };
  switch (result.status) {
    case 'async_launched':
      return launch('taskId' in result && !('agentId' in result) ? 'workflow' : 'agent', id, known);
    case 'remote_launched':
      return launch('remote', id, known);
    case 'teammate_spawned':
      return teammateLaunch(callId, result);
    case 'forked':
      return result.background === true ? launch('skill', id, known) : null;
    default: {
      if (!('taskId' in result && 'timeoutMs' in result)) return null;
      const timeoutMs = result.persistent === true ? null : countOf(result.timeoutMs) || null;
      return launch('monitor', id, { callId, timeoutMs });
    }
  }
}

/** An end, or a sign of life when the status says that the work goes on. */
export function statusEvent(backgroundId: string, status: string | null): EventDetail {
  return status === null || LIVE_STATUSES.includes(status)
    ? { type: 'background-news', backgroundId }
    : { type: 'background-end', backgroundId, status };
}

function resumeEvents(result: Fields, message: string): EventDetail[] {
  // Hosts before `resumedAgentId` say it in words.
  const agentId =
    stringOf(result.resumedAgentId) ?? /^Agent "([^"]+)" .*\bresumed\b.* background/.exec(message)?.[1];
  if (agentId) return [{ type: 'background-resume', backgroundId: agentId, kind: 'agent' }];
  const recipients = Array.isArray(result.recipients) ? result.recipients : [fieldsOf(result.routing).target];
  return recipients
    .flatMap((recipient) => stringOf(recipient)?.replace(/^@/, '') ?? [])
    .map((backgroundId) => ({ type: 'background-resume', backgroundId, kind: 'teammate' }));
}

/** What a call that stops, polls or writes to a job says of it. Such a job may get no notification. */
export function followUpEvents(result: Fields): EventDetail[] {
  const message = stringOf(result.message) ?? '';
  const stoppedId = stringOf(result.task_id ?? result.shell_id);
  if (stoppedId !== null && (message.startsWith('Successfully') || 'task_type' in result)) {
    return [{ type: 'background-end', backgroundId: stoppedId, status: 'killed' }];
  }
  if (message.startsWith('Cleaned up') && 'team_name' in result) {
    return [{ type: 'background-end-all', kinds: ['teammate'], status: 'completed' }];
  }
  const polled = isFields(result.task) ? result.task : result;
  const polledId = stringOf(polled.task_id ?? polled.shellId);
  return polledId === null ? resumeEvents(result, message) : [statusEvent(polledId, stringOf(polled.status))];
}

/** A call that fails because its job is no longer there. */
export function goneEvents(error: string): EventDetail[] {
  const [, missing, over, status = NOT_FOUND] =
    /^(?:<tool_use_error>)?(?:No (?:task|shell) found with ID: ([\w-]+)|(?:Task|Shell) ([\w-]+) is not running.*?status: (\w+))/.exec(
      error.slice(0, 200),
    ) ?? [];
  const backgroundId = missing ?? over;
  return backgroundId ? [statusEvent(backgroundId, status)] : [];
}
