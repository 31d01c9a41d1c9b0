/** Tools' results, and the background work that they launch. */
import { type Fields, fieldAt, type JobKind } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import { fieldsOf, stringOf, tagOf } from '../../records/values';

/** Only the words that the model is told have the work's id. */
const LAUNCHES: readonly (readonly [JobKind, RegExp])[] = [
  ['agent', /^Background agent launched.*\ntask_id: (\S+)/],
  ['shell', /^Background shell started.*\nid: (\S+)/],
  ['monitor', /^Monitor started.*\nid: (\S+)/],
  ['workflow', /^Workflow started in background.*\nRun ID: (\S+)/],
];

const RESUME = /^Background task "([^"]+)" (?:resumed|continued|had completed)/;

function backgroundEvent(callId: string, output: string): EventDetail | null {
  for (const [kind, pattern] of LAUNCHES) {
    const backgroundId = pattern.exec(output)?.[1];
    if (backgroundId === undefined) continue;
    const unknown = { name: null, description: null, timeoutMs: null };
    const logId = kind === 'agent' ? backgroundId : null;
    return { type: 'background-start', backgroundId, callId, kind, logId, isDetached: false, ...unknown };
  }
  const backgroundId = RESUME.exec(output)?.[1];
  return backgroundId ? { type: 'background-resume', backgroundId, kind: 'agent' } : null;
}

export function resultEvents(functionResponse: Fields, outcome: Fields): EventDetail[] {
  const id = stringOf(functionResponse.id) ?? stringOf(outcome.callId) ?? '';
  const { output, error } = fieldsOf(functionResponse.response);
  const isCancelled = outcome.status === 'cancelled';
  // The call of an agent that failed is itself a success.
  const failed = isCancelled || Boolean(error) || fieldAt(outcome, 'resultDisplay.status') === 'failed';
  const background = backgroundEvent(id, stringOf(output) ?? '');
  const backgroundId = background?.type === 'background-start' ? background.backgroundId : null;
  return [
    { type: 'tool-result', id, failed, rejected: isCancelled, backgroundId },
    ...(background ? [background] : []),
  ];
}

/** One message can hold the notices of several jobs. A monitor sends one for each thing that it sees. */
export function noticeEvents(text: string): EventDetail[] {
  return text
    .split('<task-notification>')
    .slice(1)
    .flatMap((notice): EventDetail[] => {
      const [backgroundId, status] = [tagOf(notice, 'task-id'), tagOf(notice, 'status')];
      if (backgroundId === null || status === null) return [];
      return status === 'running'
        ? [{ type: 'background-news', backgroundId }]
        : [{ type: 'background-end', backgroundId, status }];
    });
}
