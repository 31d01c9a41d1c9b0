import type { Reducer, Todo, TranscriptEvent } from '@statusline-kit/core';
import { captionOf } from './caption';

interface TodoList {
  todos: Todo[];
  /** The in-progress wording of each `TaskCreate` that awaits its result, which has the task's id but not this. */
  creating: { callId: string; activeText: string | null }[];
  /** That wording, between a result and the `todo-add` of the same record. */
  createdText: string | null;
}

function shortened({ id, text, activeText, status }: Todo): Todo {
  return { id, text: captionOf(text) ?? '', activeText: captionOf(activeText), status };
}

function update(
  todos: Todo[],
  { id, status, text }: Extract<TranscriptEvent, { type: 'todo-update' }>,
): Todo[] {
  if (status === 'deleted') return todos.filter((todo) => todo.id !== id);
  // A new subject outdates the wording that went with the old one.
  const renamed = text === null ? {} : { text, activeText: null };
  return todos.map((todo) =>
    todo.id === id ? shortened({ ...todo, ...renamed, status: status ?? todo.status }) : todo,
  );
}

/** The model's plan, from `TodoWrite` or the task tools. A finished plan is forgotten at the next prompt. */
export const todoList: Reducer<TodoList> = {
  name: 'todos',
  version: 1,
  scope: 'session',
  initial: () => ({ todos: [], creating: [], createdText: null }),
  step(list, event) {
    switch (event.type) {
      case 'turn-start':
        list.creating = [];
        if (list.todos.every((todo) => todo.status === 'completed')) list.todos = [];
        break;
      case 'tool-call':
        if (event.name === 'TaskCreate') {
          list.creating.push({ callId: event.id, activeText: captionOf(event.input.activeForm) });
        }
        break;
      case 'tool-result':
        list.createdText = list.creating.find(({ callId }) => callId === event.id)?.activeText ?? null;
        list.creating = list.creating.filter(({ callId }) => callId !== event.id);
        break;
      case 'todo-add':
        list.todos = list.todos.filter(({ id }) => id !== event.todo.id);
        list.todos.push(shortened({ ...event.todo, activeText: list.createdText }));
        break;
      case 'todo-update':
        list.todos = update(list.todos, event);
        break;
      case 'todo-list':
        list.todos = event.todos.map(shortened);
        break;
    }
    return list;
  },
};
