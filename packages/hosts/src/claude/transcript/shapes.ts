import type { Fields, TranscriptEvent } from '@statusline-kit/core';
import { NOT_FOUND, scanTranscript } from '@statusline-kit/core/internal';
import { blocksOf, fieldsOf, stringOf } from '../../records/values';
import { transcriptFormat } from './events';
import { END_STATUSES } from './job-results';
import { teammateMessagesOf } from './notices';

function namesIn(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Every name that has been seen in a real transcript, and is either understood or known to say nothing of use. */
const KNOWN = {
  record: namesIn(`
    user assistant system attachment queue-operation progress summary mode permission-mode atis-latch last-prompt
    ai-title custom-title agent-name agent-setting agent-color tag cost-state tools-used call-started declined-call
    file-history-snapshot file-history-delta api-request api-request-route api-request-shape api-request-blob
    pr-link bridge-session worktree-state relocated`),
  'system record': namesIn(`
    turn_duration compact_boundary microcompact_boundary agents_killed local_command stop_hook_summary api_error
    away_summary bridge_status scheduled_task_fire informational`),
  attachment: namesIn(`
    queued_command task_status task_reminder todo_reminder agent_listing_delta agent_mention already_read_file
    async_hook_response auto_mode auto_mode_exit command_permissions compact_file_reference companion_intro date
    date_change deferred_tools_delta deferred_tools_record diagnostics directory edited_text_file environment file
    goal_status hook_additional_context hook_blocking_error hook_cancelled hook_non_blocking_error hook_success
    hook_system_message instructions invoked_skills mcp_instructions_delta model nested_memory opened_file_in_ide
    output_style plan_file_reference plan_mode plan_mode_exit plan_mode_reentry prompt_snapshot
    remote_session_change selected_lines_in_ide session_context silent_turn_reminder skill_listing
    structured_output total_tokens_reminder ultra_effort_enter ultrathink_effort workflow_keyword_request`),
  'content block': namesIn(`
    text thinking redacted_thinking image document tool_use tool_result server_tool_use advisor_tool_result`),
  'prompt origin': namesIn('human task-notification task_notification peer scheduled'),
  'job status': new Set([...END_STATUSES, NOT_FOUND]),
  'teammate signal': namesIn(`
    idle_notification shutdown_approved shutdown_rejected shutdown_request teammate_terminated task_assignment
    task_completed plan_approval_request plan_approval_response`),
};

/** The tools whose results the session's model reads. */
const READ_TOOLS = namesIn('Agent Task Workflow Monitor Skill TaskCreate TaskUpdate TaskList');
const ALWAYS_LAUNCH = namesIn('Workflow Monitor');

/** Anything but a short identifier could be somebody's text. */
function printable(name: unknown): string {
  return typeof name === 'string' && /^[a-z][\w.-]{0,47}$/i.test(name) ? name : '(unnamed)';
}

function unknown(kind: keyof typeof KNOWN, name: unknown): string[] {
  return typeof name === 'string' && KNOWN[kind].has(name) ? [] : [`${kind} ${printable(name)}`];
}

function recordShapes(record: Fields): string[] {
  switch (record.type) {
    case 'system':
      return unknown('system record', record.subtype);
    case 'attachment':
      return unknown('attachment', fieldsOf(record.attachment).type);
    case 'user':
    case 'assistant': {
      const { content } = fieldsOf(record.message);
      if (typeof content !== 'string' && !Array.isArray(content))
        return [`${record.type} record with no content`];
      const origin = stringOf(fieldsOf(record.origin).kind) ?? stringOf(record.turnOrigin) ?? 'human';
      return [
        ...unknown('prompt origin', origin),
        ...blocksOf(content).flatMap(({ type }) => unknown('content block', type)),
      ];
    }
    default:
      return unknown('record', record.type);
  }
}

function resultShapes(tool: string, event: Extract<TranscriptEvent, { type: 'tool-result' }>): string[] {
  if (event.failed) return [];
  if (event.unknownStatus !== undefined) return [`${tool} result ${printable(event.unknownStatus)}`];
  const result = fieldsOf(event.record.toolUseResult);
  const lacksAnswer =
    (ALWAYS_LAUNCH.has(tool) && event.backgroundId === null) ||
    (tool === 'TaskCreate' && !('id' in fieldsOf(result.task))) ||
    (tool === 'TaskList' && !Array.isArray(result.tasks));
  return lacksAnswer ? [`${tool} result with other fields`] : [];
}

/**
 * Names each thing in a transcript whose shape this version does not know, such as `record pinned-note` or
 * `Agent result queued`. A name holds none of the transcript's content.
 */
export function scanUnknownShapes(path: string, onShape: (name: string) => void): void {
  const tools = new Map<string, string>();
  let lastLine = 0;

  function eventShapes(event: TranscriptEvent): string[] {
    if (event.type === 'tool-call' && READ_TOOLS.has(event.name)) tools.set(event.id, event.name);
    if (event.type === 'background-end') return event.isQueued ? [] : unknown('job status', event.status);
    if (event.type === 'turn-start' && event.origin === 'teammate') {
      const types = teammateMessagesOf(event.text).map(({ signal }) => signal.type);
      return types.flatMap((type) => (type === undefined ? [] : unknown('teammate signal', type)));
    }
    if (event.type !== 'tool-result') return [];
    const tool = tools.get(event.id);
    return tool === undefined ? [] : resultShapes(tool, event);
  }

  scanTranscript(path, transcriptFormat, (event, line) => {
    const names = [...(line === lastLine ? [] : recordShapes(event.record)), ...eventShapes(event)];
    lastLine = line;
    for (const name of names) onShape(name);
  });
}
