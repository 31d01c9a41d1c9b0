import { defineReducer, isFields, type TranscriptEvent } from '@statusline-kit/core';
import { type FinishedTurn, finishedTurn } from './finished';
import { addBlock, addCall, addResult, type EventOf, startTrace, type Trace } from './trace';

const KEPT_TURNS = 20;

export interface Conversation {
  trace: Trace | null;
  /** The latest turns that finished before `trace`, oldest first. */
  earlier: FinishedTurn[];
  /** Whether each item of the todo list is done, by id. */
  todos: Record<string, boolean>;
}

export interface Steps {
  done: number;
  total: number;
}

/** Progress through the todo list, if the latest turn has touched it. */
export function stepsOf({ trace, todos }: Conversation): Steps | null {
  const items = Object.values(todos);
  return trace?.steps && items.length > 0 ? { done: countDone(todos), total: items.length } : null;
}

function countDone(todos: Conversation['todos']): number {
  return Object.values(todos).filter(Boolean).length;
}

function open(conversation: Conversation, trace: Trace): Trace {
  const finished = finishedTurn(conversation.trace);
  if (finished) conversation.earlier = [...conversation.earlier.slice(1 - KEPT_TURNS), finished];
  // The host drops a list once all of it is done.
  if (Object.values(conversation.todos).every(Boolean)) conversation.todos = {};
  conversation.trace = trace;
  return trace;
}

function onBlock(conversation: Conversation, event: EventOf<'message'>): void {
  const { trace } = conversation;
  if (trace && (trace.message?.id === event.id || (!trace.ended && trace.nudgedAt === null))) {
    addBlock(trace, event);
    return;
  }
  // Scheduled prompts and some built-in commands wake the model with no record that marks a start.
  const startedAt = trace?.nudgedAt ?? event.at;
  if (startedAt !== null) addBlock(open(conversation, startTrace(startedAt, event)), event);
}

/** What the host tells the model after an answer either sends it back to work or leads to a new turn. */
function onNote(trace: Trace, { record, at }: TranscriptEvent): void {
  if (record.type !== 'user' || !(trace.answered || trace.ended)) return;
  const content = isFields(record.message) ? record.message.content : null;
  const text = Array.isArray(content) && isFields(content[0]) ? content[0].text : content;
  const isSentBack = typeof text === 'string' && text.startsWith('Stop hook feedback');
  trace.nudgedAt = isSentBack ? null : at;
  if (isSentBack) trace.answered = trace.ended = false;
}

function changeTodos(conversation: Conversation, todos: Conversation['todos']): void {
  const { trace } = conversation;
  const doneBefore = countDone(conversation.todos);
  conversation.todos = todos;
  if (!trace) return;
  trace.steps ??= { firstMs: trace.clock.workMs, lastMs: trace.clock.workMs, doneBefore };
  if (countDone(todos) > doneBefore) trace.steps.lastMs = trace.clock.workMs;
}

function step(conversation: Conversation, event: TranscriptEvent): Conversation {
  const { trace, todos } = conversation;
  if (event.record.isSidechain === true) return conversation;
  switch (event.type) {
    case 'turn-start':
      if (event.at !== null) open(conversation, startTrace(event.at, event));
      break;
    case 'message':
      onBlock(conversation, event);
      break;
    case 'tool-call':
      if (trace) addCall(trace, event);
      break;
    case 'tool-result':
      if (trace && !trace.ended) addResult(trace, event);
      break;
    case 'turn-end':
      if (!trace || trace.ended) break;
      trace.ended = true;
      // Text that was cut short looks like an answer, and a tool can end a turn with none.
      trace.answered = event.outcome === 'done';
      break;
    case 'other':
      if (trace) onNote(trace, event);
      break;
    case 'todo-list':
      changeTodos(
        conversation,
        Object.fromEntries(event.todos.map((todo) => [todo.id, todo.status === 'completed'])),
      );
      break;
    case 'todo-add':
      changeTodos(conversation, { ...todos, [event.todo.id]: event.todo.status === 'completed' });
      break;
    case 'todo-update': {
      if (event.status === null) break;
      const { [event.id]: _, ...others } = todos;
      changeTodos(
        conversation,
        event.status === 'deleted' ? others : { ...others, [event.id]: event.status === 'completed' },
      );
      break;
    }
  }
  return conversation;
}

/** The one reading of a transcript that the segment, `eta learn`, `eta backtest` and the fitting script share. */
export const conversationReducer = defineReducer<Conversation>({
  name: 'conversation',
  version: 1,
  scope: 'session',
  initial: () => ({ trace: null, earlier: [], todos: {} }),
  step,
});
