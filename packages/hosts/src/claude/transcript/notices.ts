import type { Fields, JobKind, TurnOrigin } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import { fieldsIn, fieldsOf, stringOf, tagOf, timeOf } from '../../records/values';
import { launch, statusEvent } from './job-results';

/** Early hosts had one tag for agents and another for shells. */
const NOTIFICATION = /^<(?:task|agent|bash)-notification>/;
const PEER_MESSAGE =
  /^(?:Another Claude session sent a message[^\n<]*\s*)?<(?:teammate|cross-session|agent)-message[\s>]/;
const MONITOR_EXPIRY = /^\[Monitor (?:expired|timed out)/;
const TASK_KINDS = new Map<unknown, JobKind>([
  ['local_agent', 'agent'],
  ['local_bash', 'shell'],
  ['local_workflow', 'workflow'],
  ['remote_agent', 'remote'],
]);

/** Who wrote a user record's text, when it is not the person. */
export function originOfNotice(text: string): TurnOrigin | null {
  if (NOTIFICATION.test(text)) return 'notification';
  return PEER_MESSAGE.test(text) ? 'teammate' : null;
}

function notificationEvents(notification: string): EventDetail[] {
  // What follows is the job's own output, which may hold any tag.
  const [head = ''] = notification.split(/<(?:result|event)>/, 1);
  const hasExpired = MONITOR_EXPIRY.test(tagOf(notification, 'event') ?? '');
  const status = tagOf(head, 'status') ?? (hasExpired ? 'stopped' : null);
  const ids = [...head.matchAll(/<(?:task|agent|shell)-id>\s*([^<\s]+)/g)];
  return ids.map(([, id = '']) => statusEvent(id, status));
}

/** Each `<teammate-message>` of a text, with its fields when it is one of the team's own signals. */
export function teammateMessagesOf(text: string): { from: string; signal: Fields }[] {
  return text.split('<teammate-message').flatMap((part) => {
    const from = /^[^>]*\bteammate_id="([^"@]+)/.exec(part)?.[1];
    const end = part.indexOf('</teammate-message>');
    return from && end > 0 ? [{ from, signal: fieldsIn(part.slice(part.indexOf('>') + 1, end).trim()) }] : [];
  });
}

function teammateEvent(from: string, signal: Fields): EventDetail {
  switch (signal.type) {
    case 'idle_notification': {
      const { idleReason } = signal;
      const status =
        idleReason === 'failed' ? 'failed' : idleReason === 'interrupted' ? 'stopped' : 'completed';
      return { type: 'background-idle', backgroundId: from, status, since: timeOf(signal.timestamp) };
    }
    case 'shutdown_approved':
      return statusEvent(from, 'completed');
    // This one comes from "system".
    case 'teammate_terminated':
      return statusEvent(stringOf(signal.message)?.split(' ', 1)[0] ?? from, 'completed');
    default:
      return statusEvent(from, null);
  }
}

/** What a text that was sent to the model, or queued for it, says of background work. */
export function noticeEvents(text: string, carrier: Fields): EventDetail[] {
  const { handback, senderTaskId } = fieldsOf(carrier.origin);
  if (handback === true && typeof senderTaskId === 'string') return [statusEvent(senderTaskId, 'completed')];
  const origin = originOfNotice(text);
  if (origin === null) return [];
  const events =
    origin === 'teammate'
      ? teammateMessagesOf(text).map(({ from, signal }) => teammateEvent(from, signal))
      : text.split(/(?<=<\/(?:task|agent|bash)-notification>)/).flatMap(notificationEvents);
  if (carrier.type !== 'queue-operation') return events;
  return events.map((event) => (event.type === 'background-end' ? { ...event, isQueued: true } : event));
}

/** After a compaction the host lists the background work again. */
export function taskStatusEvents({ taskId, taskType, status, description }: Fields): EventDetail[] {
  const id = stringOf(taskId);
  if (id === null) return [];
  const kind = TASK_KINDS.get(taskType);
  const event = statusEvent(id, stringOf(status));
  if (!kind || event.type === 'background-end') return [event];
  return [launch(kind, id, { description: stringOf(description), logId: id }), event];
}

/** The launch in the output of a skill that the person typed. */
export function forkedSkillEvents(output: string): EventDetail[] {
  const { agentId, skillName } = fieldsIn(tagOf(output, 'forked-skill-launch') ?? '');
  const id = stringOf(agentId);
  return id === null ? [] : [launch('skill', id, { name: stringOf(skillName), logId: id })];
}
