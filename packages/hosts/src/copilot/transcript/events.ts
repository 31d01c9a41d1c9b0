import { type Fields, fieldAt } from '@statusline-kit/core';
import type { EventDetail, Signal, TranscriptFormat } from '@statusline-kit/core/internal';
import { eventsBy, type Origin, turnEnd, turnFailure } from '../../records/events';
import { causeOf, type Signs } from '../../records/failure';
import { countOf, fieldsOf, stringOf, timeOf } from '../../records/values';
import { contextChangeOf } from './context-change';
import { messageEvents, usageEvent } from './messages';
import { resultEvents, shellEnd } from './results';

/** By Copilot's type of error, and its code. */
const SIGNS: Signs = [
  ['plan limit', /^quota |^rate_limit user_(weekly|global)/],
  ['rate limit', /^rate_limit /],
  ['sign-in needed', /^authentication /],
  ['context too long', /^context_limit /],
  ['overloaded', /overloaded/i],
];

/** A subagent writes these, but they tell what the session is waiting for. */
const OF_THE_SESSION = /^(permission\.|subagent\.(completed|failed))/;

/** Requests that are no part of the conversation, such as one for a title, count as a subagent's do. */
function isAside({ type, agentId, data }: Fields): boolean {
  if (agentId) return !OF_THE_SESSION.test(String(type));
  const purpose = type === 'session.usage_record' ? stringOf(fieldAt(data, 'usage.interactionType')) : null;
  return purpose !== null && purpose !== 'conversation-agent' && purpose !== 'conversation-user';
}

/** `null` for a prompt that the person sent to start a turn. */
function signalOfPrompt({ delivery, source, isAutopilotContinuation }: Fields): Signal | null {
  if (delivery === 'steering' || isAutopilotContinuation) return 'steered';
  return source && source !== 'user' ? 'woken' : null;
}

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

/** A subagent's turns and compactions are in the same file, and are not the session's. */
function detailsOf(record: Fields): EventDetail[] {
  const events = eventsOfRecord(record);
  return isAside(record) ? events.filter(({ type }) => !/^(turn-|compaction)/.test(type)) : events;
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

function originOf(record: Fields): Origin {
  const { type } = record;
  const data = fieldsOf(record.data);
  const isResult = type === 'tool.execution_complete' && !data.isUserRequested;
  return {
    at: timeOf(record.timestamp),
    isInput: isResult || type === 'user.message' || type === 'system.notification',
    isSubagent: isAside(record),
    isScripted: false,
    signal: signalOf(type, data),
  };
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
