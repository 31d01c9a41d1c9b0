/** A record's message is a list of parts: text, thought, a call, a call's response or a file. */
import { type Fields, fieldAt, isFields, type TokenUsage } from '@statusline-kit/core';
import type { Call } from '../../records/entries';
import { countOf, fieldsOf, stringOf } from '../../records/values';

/** By Qwen Code's names, old ones included. MCP tools are named as in Claude Code. */
const TOOL_NAMES = new Map(
  Object.entries({
    run_shell_command: 'Bash',
    read_file: 'Read',
    write_file: 'Write',
    edit: 'Edit',
    replace: 'Edit',
    notebook_edit: 'NotebookEdit',
    grep_search: 'Grep',
    search_file_content: 'Grep',
    glob: 'Glob',
    list_directory: 'LS',
    web_fetch: 'WebFetch',
    web_search: 'WebSearch',
    todo_write: 'TodoWrite',
    agent: 'Agent',
    task: 'Agent',
    task_stop: 'TaskStop',
    send_message: 'SendMessage',
    monitor: 'Monitor',
    workflow: 'Workflow',
    skill: 'Skill',
    tool_search: 'ToolSearch',
    ask_user_question: 'AskUserQuestion',
    enter_plan_mode: 'EnterPlanMode',
    exit_plan_mode: 'ExitPlanMode',
  }),
);

const FIELD_NAMES = new Map([
  ['absolute_path', 'file_path'],
  ['is_background', 'run_in_background'],
]);

export function partsOf(message: unknown): Fields[] {
  const parts = fieldAt(message, 'parts');
  return Array.isArray(parts) ? parts.filter(isFields) : [];
}

export function callOf(functionCall: Fields): Call {
  // A tool that the model had to search for is called through this one.
  const isWrapped = functionCall.name === 'tool_call';
  const args = fieldsOf(functionCall.args);
  const name = stringOf(isWrapped ? args.name : functionCall.name) ?? '';
  const input = isWrapped ? fieldsOf(args.arguments) : args;
  const id = stringOf(functionCall.id) ?? '';
  const common = TOOL_NAMES.get(name);
  if (common === undefined) return { id, name, input };
  const renamed = Object.entries(input).map(([field, value]) => [FIELD_NAMES.get(field) ?? field, value]);
  return { id, name: common, input: Object.fromEntries(renamed) };
}

/** The prompt's count includes the cached tokens. Only some providers count thoughts in the reply, but all do in the total. */
export function usageOf({ usageMetadata }: Fields): TokenUsage | null {
  const usage = fieldsOf(usageMetadata);
  const prompt = countOf(usage.promptTokenCount);
  if (!prompt) return null;
  const cacheRead = Math.min(countOf(usage.cachedContentTokenCount) ?? 0, prompt);
  const rest = (countOf(usage.totalTokenCount) ?? 0) - prompt;
  const output = Math.max(countOf(usage.candidatesTokenCount) ?? 0, rest);
  return { input: prompt - cacheRead, output, cacheRead, cacheWrite: 0 };
}
