import { type Fields, fieldAt } from '@statusline-kit/core';
import type { EventDetail, TranscriptFormat } from '@statusline-kit/core/internal';
import { eventsBy, turnEnd, turnFailure } from '../../records/events';
import { causeOf, type Signs } from '../../records/failure';
import { countOf, fieldsOf, stringOf } from '../../records/values';
import { contextChangeOf } from './context-change';
import { messageEvents, usageEvent } from './messages';
import { changesTodos, isAside, originOf, signalOfPrompt } from './origin';
import { resultEvents, shellEnd } from './results';

/** By Copilot's type of error, and its code. */
const SIGNS: Signs = [
  ['plan limit', /^quota |^rate_limit user_(weekly|global)/],
  ['rate limit', /^rate_limit /],
  ['sign-in needed', /^authentication /],
  ['context too long', /^context_limit /],
  ['overloaded', /overloaded/i],
];

function promptEvents(data: Fields): EventDetail[] {
  if (signalOfPrompt(data)) return [];
  const text = stringOf(data.content) ?? '';
  return [
    { type: 'turn-start', origin: 'human', command: /^\/([\w:-]+)(?:\s|$)/.exec(text)?.[1] ?? null, text },
  ];
}

/** An error that names no prompt and no request is one that the turn survives. */
function errorEvents({
  errorType,
  errorCode,
  message,
  statusCode,
  originatingMessageId,
}: Fields): EventDetail[] {
  if (!originatingMessageId && !statusCode) return [];
  const error = { kind: stringOf(errorType), message: `${stringOf(errorCode)} ${stringOf(message)}` };
  return [turnFailure(causeOf(SIGNS, { ...error, status: countOf(statusCode) }))];
}

function agentEnd(agentId: unknown, status: string): EventDetail[] {
  return typeof agentId === 'string' ? [{ type: 'background-end', backgroundId: agentId, status }] : [];
}

function noticeEvents({ shellId, exitCode, agentId, status }: Fields): EventDetail[] {
  const ends =
    typeof shellId === 'string'
      ? [shellEnd(shellId, exitCode)]
      : agentEnd(agentId, stringOf(status) ?? 'completed');
  return [...ends, { type: 'other' }];
}

function isCompacted({ type, data }: Fields): boolean {
  return (
    type === 'session.context_cleared' ||
    (type === 'session.compaction_complete' && fieldsOf(data).success === true)
  );
}

function eventsOfRecord(record: Fields): EventDetail[] {
  const data = fieldsOf(record.data);
  switch (record.type) {
    case 'user.message':
      return promptEvents(data);
    case 'session.usage_record':
      return [usageEvent(fieldsOf(data.usage), record.id)];
    case 'assistant.message':
      return messageEvents(data);
    case 'tool.execution_complete':
      return data.isUserRequested ? [] : resultEvents(data);
    case 'permission.requested': {
      const callId = stringOf(fieldAt(data, 'permissionRequest.toolCallId'));
      return data.resolvedByHook
        ? []
        : [{ type: 'permission-request', id: stringOf(data.requestId) ?? '', callId }];
    }
    case 'permission.completed':
      return [{ type: 'permission-answer', id: stringOf(data.requestId) ?? '' }];
    case 'subagent.completed':
      return agentEnd(record.agentId, data.cancelled ? 'cancelled' : 'completed');
    case 'subagent.failed':
      return agentEnd(record.agentId, 'failed');
    case 'system.notification':
      return noticeEvents(fieldsOf(data.kind));
    case 'session.task_complete':
      return data.success === false && data.outcome !== 'blocked' ? [] : [turnEnd('done')];
    case 'session.error':
      return errorEvents(data);
    case 'abort':
      return [turnEnd('interrupted')];
    // A Copilot that was killed wrote no end, so its work ends when the session is taken up again.
    case 'session.resume':
    case 'session.shutdown':
      return data.sessionWasActive
        ? []
        : [
            turnEnd('interrupted'),
            { type: 'background-end-all', kinds: ['agent', 'shell'], status: 'stopped' },
          ];
    case 'session.compaction_complete': {
      const [preTokens, postTokens] = [countOf(data.preCompactionTokens), countOf(data.postCompactionTokens)];
      return data.success === true
        ? [{ type: 'compaction', auto: data.trigger !== 'manual', preTokens, postTokens }]
        : [];
    }
    default:
      return [];
  }
}

/** A subagent's turns and compactions are not the session's, and its changes to the todos are. */
function detailsOf(record: Fields): EventDetail[] {
  const events = eventsOfRecord(record);
  if (!isAside(record)) return events;
  return events.filter(
    events.some(changesTodos) ? changesTodos : ({ type }) => !/^(turn-|compaction)/.test(type),
  );
}

export const transcriptFormat: TranscriptFormat = {
  version: 1,
  eventsOf: eventsBy({
    detailsOf,
    originOf,
    contextChangeOf: (record) => (isAside(record) ? null : contextChangeOf(record, isCompacted(record))),
  }),
  marks: {
    message: '"session.usage_record"',
    turn: '"user.message"',
    context: '"session.compaction_complete"',
    never: '},"agentId":"',
  },
};
