import {
  type ContextChange,
  type ContextEntry,
  type Fields,
  type FixedSize,
  fieldAt,
} from '@statusline-kit/core';
import { callEntry, entryOf } from '../../records/entries';
import { countOf, fieldsOf, stringOf, timeOf } from '../../records/values';
import { CHARACTERS_PER_TOKEN } from '../../window';
import { callsIn } from './calls';

function sized(category: FixedSize['category'], tokens: unknown): FixedSize[] {
  const count = countOf(tokens);
  return count ? [{ category, name: '', characters: count * CHARACTERS_PER_TOKEN }] : [];
}

/** From the first `<tag>` to the end of the last. */
function lengthIn(text: string, tag: string): number {
  const start = text.indexOf(`<${tag}>`);
  return start < 0 ? 0 : Math.max(0, text.lastIndexOf(`</${tag}>`) - start);
}

/** The user's instruction files and the list of skills are inside the system prompt. */
function systemSizes(prompt: string): FixedSize[] {
  const [memory, skills] = [lengthIn(prompt, 'custom_instruction'), lengthIn(prompt, 'available_skills')];
  return [
    { category: 'system_prompt', name: '', characters: Math.max(0, prompt.length - memory - skills) },
    { category: 'memory_files', name: '', characters: memory },
    { category: 'skills', name: '', characters: skills },
  ];
}

/** One figure covers all the tools, those of MCP servers too. */
function fixedSizesOf(type: unknown, data: Fields): FixedSize[] {
  if (type === 'system.message') return systemSizes(stringOf(data.content) ?? '');
  if (type === 'session.usage_record') return sized('system_tools', fieldAt(data, 'usage.toolTokenCount'));
  return type === 'session.compaction_complete'
    ? [...sized('system_prompt', data.systemTokens), ...sized('system_tools', data.toolDefinitionsTokens)]
    : [];
}

function resultEntry(data: Fields): ContextEntry {
  const owner = data.isUserRequested ? 'attachments' : { callId: stringOf(data.toolCallId) ?? '' };
  const entry = entryOf(owner, fieldAt(data, 'result.content') ?? fieldAt(data, 'error.message'));
  const tokens = countOf(fieldAt(data, 'toolTelemetry.metrics.result_token_count'));
  return tokens ? { ...entry, bytes: tokens * CHARACTERS_PER_TOKEN } : entry;
}

function entriesOf(type: unknown, data: Fields): ContextEntry[] {
  switch (type) {
    case 'user.message':
      return [
        entryOf(
          data.source ? 'attachments' : 'prompts',
          data.transformedContent ?? data.content,
          data.content,
        ),
      ];
    case 'assistant.message':
      return [
        entryOf('replies', [data.reasoningText, data.content], data.content),
        ...callsIn(data).map(callEntry),
      ];
    case 'tool.execution_complete':
      return [resultEntry(data)];
    case 'session.compaction_complete':
      return data.success === true ? [entryOf('summary', data.summaryContent)] : [];
    case 'system.notification':
    case 'session.mode_notice_delivered':
      return [entryOf('attachments', data.content)];
    case 'skill.invoked':
      // A skill that the person names is in their prompt.
      return data.trigger === 'user-invoked' ? [] : [entryOf('attachments', data.content, data.name)];
    default:
      return [];
  }
}

/**
 * It gives no request's size. The size of the context on stdin is Copilot's own count, and the gap between that and
 * the provider's would pass for something that had come or gone.
 */
export function contextChangeOf(record: Fields, isEmptied: boolean): ContextChange | null {
  const data = fieldsOf(record.data);
  const entries = entriesOf(record.type, data);
  const fixed =
    record.type === 'session.compaction_complete' && !isEmptied ? [] : fixedSizesOf(record.type, data);
  if (!isEmptied && entries.length + fixed.length === 0) return null;
  const at = timeOf(record.timestamp);
  return { id: stringOf(record.id), at, isEmptied, entries, fixed, request: null, prompt: null };
}
