import type { Fields } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import { todoStatusOf, todosOf } from '../../records/calls';
import { fieldsOf, idOf, stringOf } from '../../records/values';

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
