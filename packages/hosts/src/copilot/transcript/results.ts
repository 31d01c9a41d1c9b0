import { type Fields, fieldAt } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import { countOf, fieldsOf, stringOf } from '../../records/values';
import { todoEvents } from './todos';

/** Only a result's text says that the work goes on, or is over. For a shell, that is its last line. */
const AGENT_STARTED = /^Agent (?:started in background with|moved to background) \(?agent_id: ([\w-]+)/;
const SHELL_STARTED = /<command (?:started in [a-z ]+ )?with shellId: ([^\s>]+)(?:>| is still running)/;
const SHELL_ENDED = /<(?:detached command with )?shellId: (\S+) completed with exit code (-?\d+)>$/;
const TAIL_CHARACTERS = 600;

export function shellEnd(backgroundId: string, exitCode: unknown): EventDetail {
  return { type: 'background-end', backgroundId, status: exitCode ? 'failed' : 'completed' };
}

/** The query of a call to the `sql` tool, which its result repeats before what it found. */
function queryOf({ content, detailedContent }: Fields): string {
  const [found, whole] = [stringOf(content) ?? '', stringOf(detailedContent) ?? ''];
  if (!whole.startsWith('SQL: ')) return '';
  return whole.slice('SQL: '.length, whole.endsWith(found) ? whole.length - found.length : undefined);
}

/** The events of a `tool.execution_complete`. */
export function resultEvents(data: Fields): EventDetail[] {
  const id = stringOf(data.toolCallId) ?? '';
  const text = stringOf(fieldAt(data, 'result.content')) ?? '';
  const tail = text.slice(-TAIL_CHARACTERS);
  // A look at a shell's output is worded like its launch, but has none of this.
  const isCommand = stringOf(fieldAt(data, 'toolTelemetry.properties.executionMode')) !== null;
  const agentId = AGENT_STARTED.exec(text)?.[1];
  const backgroundId = agentId ?? (isCommand ? SHELL_STARTED.exec(tail)?.[1] : null) ?? null;
  const code = fieldAt(data, 'error.code');
  const result: EventDetail = {
    type: 'tool-result',
    id,
    failed:
      data.success === false || (isCommand && Boolean(countOf(fieldAt(data, 'shellExecution.exitCode')))),
    rejected: code === 'denied' || code === 'rejected',
    backgroundId,
  };
  if (backgroundId !== null) {
    const unknown = { name: null, description: null, logId: null, timeoutMs: null };
    const kind = agentId ? 'agent' : 'shell';
    return [
      result,
      { type: 'background-start', backgroundId, callId: id, kind, isDetached: false, ...unknown },
    ];
  }
  const [, endedId, exitCode] = (!isCommand && SHELL_ENDED.exec(tail)) || [];
  if (endedId) return [result, shellEnd(endedId, Number(exitCode))];
  return data.success === true ? [...todoEvents(queryOf(fieldsOf(data.result)), id), result] : [result];
}
