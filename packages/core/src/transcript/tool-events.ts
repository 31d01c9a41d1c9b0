import { isFields } from '../api/fields';
import type { EventDetail, Fields, Todo, TodoStatus } from '../api/transcript';
import { fieldsOf, idOf, stringOf, tagOf, textOf } from './values';

const REJECTION = "The user doesn't want to proceed";
const NOTIFICATION = '<task-notification>';

function todoStatusOf(value: unknown): TodoStatus | null {
  return value === 'pending' || value === 'in_progress' || value === 'completed' ? value : null;
}

function todosOf(list: unknown[]): Todo[] {
  return list.filter(isFields).map((todo, index) => ({
    id: idOf(todo.id) ?? String(index + 1),
    text: stringOf(todo.content) ?? '',
    activeText: stringOf(todo.activeForm),
    status: todoStatusOf(todo.status) ?? 'pending',
  }));
}

/** The events of one `tool_use` block. */
export function callEvents(block: Fields): EventDetail[] {
  const name = stringOf(block.name) ?? '';
  const input = fieldsOf(block.input);
  const events: EventDetail[] = [{ type: 'tool-call', id: stringOf(block.id) ?? '', name, input }];
  if (name === 'TodoWrite' && Array.isArray(input.todos)) {
    events.push({ type: 'todo-list', todos: todosOf(input.todos) });
  }
  const taskId = name === 'TaskUpdate' ? idOf(input.taskId) : null;
  if (taskId !== null) {
    const status = input.status === 'deleted' ? 'deleted' : todoStatusOf(input.status);
    events.push({ type: 'todo-update', id: taskId, status, text: stringOf(input.subject) });
  }
  return events;
}

/** A new task's id is only in the result. `TaskGet` answers in the same shape, but with a status. */
function createdTodo(result: Fields, text: string): Todo | null {
  const task = fieldsOf(result.task);
  const said = text.startsWith('Task #') ? /^Task #(\S+) created successfully: (.*)/.exec(text) : null;
  const id = said?.[1] ?? (task.status === undefined ? idOf(task.id) : null);
  if (id === null) return null;
  return { id, text: stringOf(task.subject) ?? said?.[2] ?? '', activeText: null, status: 'pending' };
}

/** Work that the model stops, or whose end it reads by polling, may get no notification. */
function observedEnd(result: Fields): EventDetail | null {
  const stoppedId = stringOf(result.task_id ?? result.shell_id);
  if (stoppedId !== null && stringOf(result.message)?.startsWith('Successfully')) {
    return { type: 'background-end', backgroundId: stoppedId, status: 'killed' };
  }
  const polled = isFields(result.task) ? result.task : result;
  const backgroundId = stringOf(polled.task_id ?? polled.shellId);
  const { status } = polled;
  const isOver = status === 'completed' || status === 'failed' || status === 'killed';
  return backgroundId !== null && isOver ? { type: 'background-end', backgroundId, status } : null;
}

/** The events of one `tool_result` block. */
export function resultEvents(block: Fields, record: Fields): EventDetail[] {
  const id = stringOf(block.tool_use_id) ?? '';
  const result = fieldsOf(record.toolUseResult);
  const text = textOf(block.content);
  const failed = block.is_error === true;
  const rejected = record.toolDenialKind === 'user-rejected' || (failed && text.startsWith(REJECTION));
  const agentId =
    result.status === 'async_launched' ? (stringOf(result.agentId ?? result.taskId) ?? id) : null;
  const backgroundId = stringOf(result.backgroundTaskId) ?? agentId;
  const events: EventDetail[] = [{ type: 'tool-result', id, failed, rejected, backgroundId }];
  if (failed) return events;
  const todo = createdTodo(result, text);
  if (todo) events.push({ type: 'todo-add', todo });
  const end = observedEnd(result);
  if (end) events.push(end);
  return events;
}

/** The ends that a notification reports. One with no status is news from work that goes on. */
export function notificationEvents(text: string): EventDetail[] {
  if (!text.startsWith(NOTIFICATION)) return [];
  return text.split(NOTIFICATION).flatMap((part): EventDetail[] => {
    const backgroundId = tagOf(part, 'task-id');
    const status = tagOf(part, 'status');
    const isEnd = backgroundId !== null && status !== null && status !== 'running';
    return isEnd ? [{ type: 'background-end', backgroundId, status }] : [];
  });
}
