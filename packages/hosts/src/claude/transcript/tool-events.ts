import type { Fields, ToolKind } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import { followUpEvents, goneEvents, launchOf, unknownStatusOf } from './job-results';
import { todoCallEvents, todoResultEvents } from './todo-events';
import { fieldsOf, idOf, stringOf, textOf } from './values';

const REJECTION = "The user doesn't want to proceed";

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

/** The events of one `tool_use` block. */
export function callEvents(block: Fields): EventDetail[] {
  const id = stringOf(block.id) ?? '';
  const name = stringOf(block.name) ?? '';
  const input = fieldsOf(block.input);
  const call: EventDetail = { type: 'tool-call', id, name, kind: kindOf(name), input };
  if (name === 'TaskStop') call.stops = idOf(input.task_id) ?? undefined;
  if (name === 'TaskCreate') call.addsTodo = { activeText: stringOf(input.activeForm) };
  return [call, ...todoCallEvents(id, name, input)];
}

/** The events of one `tool_result` block. It does not name its tool, so its shape has to tell. */
export function resultEvents(block: Fields, record: Fields): EventDetail[] {
  const id = stringOf(block.tool_use_id) ?? '';
  const result = fieldsOf(record.toolUseResult);
  const text = textOf(block.content);
  // A task update that a hook refuses, and a workflow that does not compile, are not marked as errors.
  const failed =
    block.is_error === true ||
    result.success === false ||
    ('taskId' in result && stringOf(result.error) !== null);
  const rejected = record.toolDenialKind === 'user-rejected' || (failed && text.startsWith(REJECTION));
  if (failed) return [{ type: 'tool-result', id, failed, rejected, backgroundId: null }, ...goneEvents(text)];
  const launch = launchOf(id, result);
  const backgroundId = launch?.backgroundId ?? null;
  return [
    { type: 'tool-result', id, failed, rejected, backgroundId, unknownStatus: unknownStatusOf(result) },
    ...(launch ? [launch] : [...todoResultEvents(id, result, text), ...followUpEvents(result)]),
  ];
}
