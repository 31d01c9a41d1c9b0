/** Every subagent works in the background. Codex has two sets of tools for them, and the model decides which. */
import type { Fields } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import { fieldsIn, fieldsOf, stringOf, tagOf, textOf } from '../../records/values';
import { agentNameOf } from './tools';

const ENDS = new Map([
  ['completed', 'completed'],
  ['errored', 'failed'],
  ['interrupted', 'stopped'],
  ['shutdown', 'stopped'],
]);

function launch(callId: string | null, backgroundId: string | null, logId: string | null): EventDetail[] {
  if (callId === null || backgroundId === null) return [];
  const job = { backgroundId, callId, logId, name: null, description: null, timeoutMs: null };
  return [
    { type: 'tool-result', id: callId, failed: false, rejected: false, backgroundId },
    { type: 'background-start', kind: 'agent', isDetached: false, ...job },
  ];
}

/** A state is a word, or an object with that word as its one key. */
function end(agent: unknown, state: unknown): EventDetail[] {
  const backgroundId = agentNameOf(agent);
  const status = ENDS.get(stringOf(state) ?? Object.keys(fieldsOf(state)).join());
  return backgroundId && status ? [{ type: 'background-end', backgroundId, status }] : [];
}

/** What a finished step of the turn says of agents. */
export function agentEventsOfStep(step: Fields): EventDetail[] {
  const callId = stringOf(step.id);
  if (step.type === 'SubAgentActivity') {
    return step.kind === 'started'
      ? launch(callId, agentNameOf(step.agent_path), stringOf(step.agent_thread_id))
      : end(step.agent_path, step.kind);
  }
  if (step.type !== 'CollabAgentToolCall') return [];
  const states = Object.entries(fieldsOf(step.agents_states));
  const thread = states[0]?.[0] ?? null;
  if (step.tool === 'spawn_agent') return launch(callId, thread, thread);
  return step.tool === 'wait' ? states.flatMap(([agent, state]) => end(agent, state)) : [];
}

/** What an item of the conversation says of them. */
export function agentEventsOfItem(item: Fields): EventDetail[] {
  if (item.name === 'followup_task' || item.name === 'send_input') {
    const backgroundId = agentNameOf(fieldsIn(stringOf(item.arguments) ?? '').target);
    return backgroundId ? [{ type: 'background-resume', backgroundId, kind: 'agent' }] : [];
  }
  if (item.type === 'agent_message')
    return textOf(item.content).includes('Payload:\nAgent errored') ? end(item.author, 'errored') : [];
  if (item.role !== 'user') return [];
  const notice = fieldsIn(tagOf(textOf(item.content), 'subagent_notification') ?? '');
  return end(notice.agent_path, notice.status);
}
