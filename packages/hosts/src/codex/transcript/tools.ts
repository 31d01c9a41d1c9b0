/** Gives Codex's tool calls the names and the inputs that segments know. */
import { type Fields, isFields } from '@statusline-kit/core';
import type { Call } from '../../records/entries';
import { fieldsIn, fieldsOf, stringOf, textOf } from '../../records/values';

type Tool = Omit<Call, 'id'>;

/** A field of an object in a script, whose value is a string as JavaScript writes it. */
const STRING_FIELD = /\b(\w+)["']?\s*:\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`)/gs;
const MAX_SCRIPT_CHARACTERS = 20_000;

function patchTool(patch: string): Tool {
  // In a script, the patch's line breaks may be escaped.
  const [, action, path] = /\*\*\* (Add|Update|Delete) File: (.+?)(?:\\n\W|$)/m.exec(patch) ?? [];
  return { name: action === 'Add' ? 'Write' : 'Edit', input: { file_path: path, patch } };
}

function planTool(plan: unknown): Tool {
  const steps = Array.isArray(plan) ? plan.filter(isFields) : undefined;
  return {
    name: 'TodoWrite',
    input: { todos: steps?.map(({ step, status }) => ({ content: step, status })) },
  };
}

function toolOf(name: string, input: Fields): Tool {
  switch (name) {
    case 'exec_command':
    case 'shell_command':
      return { name: 'Bash', input: { ...input, command: input.cmd ?? input.command } };
    case 'apply_patch':
      return patchTool(stringOf(input.input) ?? '');
    case 'view_image':
      return { name: 'Read', input: { file_path: input.path } };
    case 'update_plan':
      return planTool(input.plan);
    case 'request_user_input':
      return { name: 'AskUserQuestion', input };
    case 'spawn_agent':
      // Where an agent has a name, its message is encrypted.
      return {
        name: 'Agent',
        input: { ...input, subagent_type: input.agent_type, description: input.task_name ?? input.message },
      };
    case 'followup_task':
    case 'send_input':
    case 'send_message':
      return { name: 'SendMessage', input: { ...input, to: input.target } };
    case 'close_agent':
    case 'interrupt_agent':
      return { name: 'TaskStop', input: { task_id: agentNameOf(input.target) } };
    case 'wait':
    case 'wait_agent':
    case 'write_stdin':
      return { name: 'TaskOutput', input };
    default:
      return { name, input };
  }
}

/** An agent goes by its thread's id, by a path such as `/root/finder`, or by the end of that. */
export function agentNameOf(target: unknown): string | null {
  return stringOf(stringOf(target)?.split('/').at(-1));
}

function stringFieldsIn(script: string): [name: string, value: string][] {
  return [...script.slice(0, MAX_SCRIPT_CHARACTERS).matchAll(STRING_FIELD)].map(
    ([, name = '', text = '']) => [
      name,
      text.slice(1, -1).replace(/\\(.)/g, (_, escaped) => (escaped === 'n' ? '\n' : escaped)),
    ],
  );
}

/** The plan that a script sets, where it spells one out. */
export function planIn(script: string): Tool | null {
  const start = script.lastIndexOf('tools.update_plan(');
  const fields = start < 0 ? [] : stringFieldsIn(script.slice(start));
  const [steps = [], statuses = []] = ['step', 'status'].map((key) =>
    fields.filter(([name]) => name === key),
  );
  if (steps.length === 0 || steps.length !== statuses.length) return null;
  return planTool(steps.map(([, step], at) => ({ step, status: statuses[at]?.[1] })));
}

/**
 * Recent models call tools from a script, and the log has those calls only when they are over. So a script counts as
 * one call, of the first tool that does some work in it.
 */
function scriptTool(script: string): Tool {
  const call = /\btools\.(?!update_plan\b)(\w+)\(/.exec(script);
  if (!call?.[1]) return planIn(script) ?? { name: 'Script', input: { script } };
  if (call[1] === 'apply_patch') return patchTool(script);
  const { name, input } = toolOf(
    call[1],
    Object.fromEntries(stringFieldsIn(script.slice(call.index)).reverse()),
  );
  return { name, input: { ...input, script } };
}

function toolIn(item: Fields): Tool | null {
  const name = stringOf(item.name) ?? '';
  const server = stringOf(item.namespace)?.match(/^(mcp__.+?)_*$/)?.[1];
  switch (item.type) {
    case 'function_call': {
      const input = fieldsIn(stringOf(item.arguments)?.trim() ?? '');
      return server ? { name: `${server}__${name}`, input } : toolOf(name, input);
    }
    case 'custom_tool_call':
      return name === 'exec' ? scriptTool(stringOf(item.input) ?? '') : toolOf(name, { input: item.input });
    case 'tool_search_call':
      return { name: 'ToolSearch', input: fieldsOf(item.arguments) };
    case 'web_search_call':
      return { name: 'WebSearch', input: fieldsOf(item.action) };
    default:
      return null;
  }
}

/** `null` for an item of the conversation that is no call. */
export function callIn(item: Fields): Call | null {
  const tool = toolIn(item);
  return tool?.name ? { id: stringOf(item.call_id) ?? stringOf(item.id) ?? '', ...tool } : null;
}

/** The call that an item answers. */
export function answeredBy(item: Fields): string | null {
  return stringOf(item.type)?.endsWith('_output') ? stringOf(item.call_id) : null;
}

const FAILED =
  /^(?:(?:Process exited with code|Exit code:) -?[1-9]|Script failed|unsupported call|failed to parse|\w+ (?:verification )?failed)/m;
const REJECTED = /^aborted by user|rejected by user/m;

/** The log has no flag for these. Codex says so in the lines that it puts before a tool's own output. */
export function outcomeOf(output: unknown): { failed: boolean; rejected: boolean } {
  const [head = ''] = textOf(output)
    .slice(0, 300)
    .split(/^Output:/m, 1);
  const rejected = REJECTED.test(head);
  return { failed: rejected || FAILED.test(head), rejected };
}
