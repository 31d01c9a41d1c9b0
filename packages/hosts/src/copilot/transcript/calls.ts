import type { Fields } from '@statusline-kit/core';
import type { Call } from '../../records/entries';
import { fieldsOf, isObject, stringOf } from '../../records/values';

/** Claude Code's name for a tool, and for those of its input's fields that it calls something else. */
type Renaming = readonly [name: string, fields?: Readonly<Record<string, string>>];

const FILE = { path: 'file_path' };
const SHELL_ID = { shellId: 'task_id' };

const TOOLS = new Map<string, Renaming>([
  ['bash', ['Bash']],
  ['powershell', ['PowerShell']],
  ['read_bash', ['TaskOutput', SHELL_ID]],
  ['read_powershell', ['TaskOutput', SHELL_ID]],
  ['stop_bash', ['TaskStop', SHELL_ID]],
  ['stop_powershell', ['TaskStop', SHELL_ID]],
  ['view', ['Read', FILE]],
  ['create', ['Write', { ...FILE, file_text: 'content' }]],
  ['edit', ['Edit', { ...FILE, old_str: 'old_string', new_str: 'new_string' }]],
  ['apply_patch', ['Edit']],
  ['grep', ['Grep']],
  ['rg', ['Grep']],
  ['glob', ['Glob']],
  ['web_fetch', ['WebFetch']],
  ['web_search', ['WebSearch']],
  ['skill', ['Skill']],
  ['task', ['Agent', { agent_type: 'subagent_type' }]],
  ['read_agent', ['TaskOutput', { agent_id: 'task_id' }]],
  ['write_agent', ['SendMessage', { agent_id: 'to' }]],
  ['ask_user', ['AskUserQuestion']],
  ['exit_plan_mode', ['ExitPlanMode']],
]);

function inputOf(tool: string, sent: unknown, names: Renaming[1] = {}): Fields {
  // Its input is the patch itself.
  if (tool === 'apply_patch' && typeof sent === 'string')
    return { file_path: /^\*\*\* \w+ File: (.+)/m.exec(sent)?.[1], patch: sent };
  const fields = fieldsOf(sent);
  if (tool === 'ask_user') return { questions: [{ question: fields.message ?? fields.question }] };
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [Object.hasOwn(names, name) ? names[name] : name, value]),
  );
}

function callOf(request: Fields): Call {
  const id = stringOf(request.toolCallId) ?? '';
  const [server, serverTool] = [stringOf(request.mcpServerName), stringOf(request.mcpToolName)];
  if (server && serverTool)
    return { id, name: `mcp__${server}__${serverTool}`, input: fieldsOf(request.arguments) };
  const tool = stringOf(request.name) ?? '';
  const [name, fields] = TOOLS.get(tool) ?? [tool];
  return { id, name, input: inputOf(tool, request.arguments, fields) };
}

/** The calls that an `assistant.message` asks for. */
export function callsIn({ toolRequests }: Fields): Call[] {
  return Array.isArray(toolRequests) ? toolRequests.filter(isObject).map(callOf) : [];
}
