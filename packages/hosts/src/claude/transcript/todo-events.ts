import { type Fields, isFields, type Todo } from '@statusline-kit/core';
import type { EventDetail, TodoStatus } from '@statusline-kit/core/internal';
import { fieldsOf, idOf, stringOf } from './values';

function todoStatusOf(value: unknown): TodoStatus | null {
  return value === 'pending' || value === 'in_progress' || value === 'completed' ? value : null;
}

/** `TodoWrite` calls the text `content`, and the task tools call it `subject`. */
export function todosOf(list: unknown[]): Todo[] {
  return list
    .filter(isFields)
    .filter((todo) => todo.status !== 'deleted' && fieldsOf(todo.metadata)._internal !== true)
    .map((todo, index) => ({
      id: idOf(todo.id) ?? String(index + 1),
      text: stringOf(todo.content) ?? stringOf(todo.subject) ?? '',
      activeText: stringOf(todo.activeForm),
      status: todoStatusOf(todo.status) ?? 'pending',
    }));
}

/** The change to the list that a call asks for. */
export function todoCallEvents(callId: string, name: string, input: Fields): EventDetail[] {
  if (name === 'TodoWrite' && Array.isArray(input.todos)) {
    return [{ type: 'todo-list', todos: todosOf(input.todos), callId }];
  }
  const id = name === 'TaskUpdate' ? idOf(input.taskId) : null;
  if (id === null) return [];
  const status = input.status === 'deleted' ? 'deleted' : todoStatusOf(input.status);
  const activeText = stringOf(input.activeForm) ?? undefined;
  return [{ type: 'todo-update', id, status, text: stringOf(input.subject), activeText, callId }];
}

/** What a result that did not fail says of the list. */
export function todoResultEvents(callId: string, result: Fields, text: string): EventDetail[] {
  if (Array.isArray(result.tasks) && result.tasks.every((task) => 'subject' in fieldsOf(task))) {
    return [{ type: 'todo-list', todos: todosOf(result.tasks) }];
  }
  // A team has a list of its own, which takes the session's place from `TeamCreate` to `TeamDelete`.
  const team = stringOf(result.team_name);
  if (team !== null && 'lead_agent_id' in result) return [{ type: 'todo-list', todos: [], team }];
  if (team !== null && result.success === true) return [{ type: 'todo-list', todos: [], team: null }];
  const task = fieldsOf(result.task);
  const said = text.startsWith('Task #') ? /^Task #(\S+) created successfully: (.*)/.exec(text) : null;
  const id = said?.[1] ?? idOf(task.id);
  if (id === null) return [];
  // A new task's id is only in the result. `TaskGet` answers in the same shape, but with a status.
  if (!said && task.status !== undefined) {
    return [{ type: 'todo-update', id, status: todoStatusOf(task.status), text: stringOf(task.subject) }];
  }
  const subject = stringOf(task.subject) ?? said?.[2] ?? '';
  return [{ type: 'todo-add', todo: { id, text: subject, activeText: null, status: 'pending' }, callId }];
}

/** The host reminds the model of the list as it stands, with the work of teammates and earlier sessions. */
export function reminderEvents({ content }: Fields): EventDetail[] {
  return Array.isArray(content) ? [{ type: 'todo-list', todos: todosOf(content) }] : [];
}
