/** Tools have Claude Code's names and inputs on every host, so that a segment knows one set. */
import { isFields, type Todo, type ToolKind } from '@statusline-kit/core';
import type { EventDetail, TodoStatus } from '@statusline-kit/core/internal';
import type { Call } from './entries';
import { fieldsOf, idOf, stringOf } from './values';

const TOOLS_BY_KIND = {
  read: 'Read Grep Glob LS ToolSearch',
  edit: 'Edit MultiEdit Write NotebookEdit',
  shell: 'Bash PowerShell',
  todo: 'TodoWrite TaskCreate TaskUpdate TaskList TaskGet',
  // The second is the first's old name.
  agent: 'Agent Task',
  background: 'TaskOutput Workflow',
  skill: 'Skill',
  plan: 'EnterPlanMode',
  approval: 'ExitPlanMode',
} satisfies Partial<Record<ToolKind, string>>;

const KINDS = new Map(
  // `Object.entries` forgets the type of its keys.
  (Object.entries(TOOLS_BY_KIND) as [ToolKind, string][]).flatMap(([kind, names]) =>
    names.split(' ').map((name) => [name, kind] as const),
  ),
);

function kindOf(name: string): ToolKind {
  // Some MCP servers bring their own copy of this tool.
  return KINDS.get(name) ?? (name.endsWith('AskUserQuestion') ? 'question' : 'other');
}

export function todoStatusOf(value: unknown): TodoStatus | null {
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
function todoCallEvents({ id: callId, name, input }: Call): EventDetail[] {
  if (name === 'TodoWrite' && Array.isArray(input.todos)) {
    return [{ type: 'todo-list', todos: todosOf(input.todos), callId }];
  }
  const id = name === 'TaskUpdate' ? idOf(input.taskId) : null;
  if (id === null) return [];
  const status = input.status === 'deleted' ? 'deleted' : todoStatusOf(input.status);
  const activeText = stringOf(input.activeForm) ?? undefined;
  return [{ type: 'todo-update', id, status, text: stringOf(input.subject), activeText, callId }];
}

export function callEvents(call: Call): EventDetail[] {
  const { id, name, input } = call;
  const event: EventDetail = { type: 'tool-call', id, name, kind: kindOf(name), input };
  if (name === 'TaskStop') event.stops = idOf(input.task_id) ?? undefined;
  if (name === 'TaskCreate') event.addsTodo = { activeText: stringOf(input.activeForm) };
  return [event, ...todoCallEvents(call)];
}
