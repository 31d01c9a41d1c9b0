/** Whose a record is, and what it says of the session's course. Subagents write to the session's log. */
import { type Fields, fieldAt } from '@statusline-kit/core';
import type { EventDetail, Signal } from '@statusline-kit/core/internal';
import type { Origin } from '../../records/events';
import { fieldsOf, stringOf, timeOf } from '../../records/values';

/** A subagent writes these, but they tell what the session is waiting for. */
const OF_THE_SESSION = /^(permission\.|subagent\.(completed|failed))/;

/** Requests that are no part of the conversation, such as one for a title, count as a subagent's do. */
export function isAside({ type, agentId, data }: Fields): boolean {
  if (agentId) return !OF_THE_SESSION.test(stringOf(type) ?? '');
  const purpose = type === 'session.usage_record' ? stringOf(fieldAt(data, 'usage.interactionType')) : null;
  return purpose !== null && purpose !== 'conversation-agent' && purpose !== 'conversation-user';
}

/** `null` for a prompt that the person sent to start a turn. */
export function signalOfPrompt({ delivery, source, isAutopilotContinuation }: Fields): Signal | null {
  if (delivery === 'steering' || isAutopilotContinuation) return 'steered';
  return source && source !== 'user' ? 'woken' : null;
}

/** All agents work on one list. */
export function changesTodos({ type }: EventDetail): boolean {
  return type.startsWith('todo-');
}

function signalOf(type: unknown, data: Fields): Signal | null {
  switch (type) {
    case 'user.message':
      return signalOfPrompt(data);
    case 'system.notification':
      return 'woken';
    case 'session.model_change':
    case 'session.resume':
      return 'model-chosen';
    case 'session.compaction_start':
      // The one that starts at the threshold holds nothing up.
      return data.trigger === 'threshold' ? null : 'compaction-asked';
    case 'session.compaction_complete':
      return 'compaction-answered';
    default:
      return null;
  }
}

export function originOf(record: Fields, first: EventDetail): Origin {
  const { type } = record;
  const data = fieldsOf(record.data);
  const isResult = type === 'tool.execution_complete' && !data.isUserRequested;
  const isShared = isAside(record) && changesTodos(first);
  return {
    at: timeOf(record.timestamp),
    isInput: (isResult && !isShared) || type === 'user.message' || type === 'system.notification',
    isSubagent: isAside(record) && !isShared,
    isScripted: false,
    signal: signalOf(type, data),
  };
}
