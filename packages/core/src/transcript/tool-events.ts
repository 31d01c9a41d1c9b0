import type { EventDetail, Fields } from '../api/transcript';
import { followUpEvents, goneEvents, launchOf, unknownStatusOf } from './job-results';
import { todoCallEvents, todoResultEvents } from './todo-events';
import { fieldsOf, stringOf, textOf } from './values';

const REJECTION = "The user doesn't want to proceed";

/** The events of one `tool_use` block. */
export function callEvents(block: Fields): EventDetail[] {
  const id = stringOf(block.id) ?? '';
  const name = stringOf(block.name) ?? '';
  const input = fieldsOf(block.input);
  return [{ type: 'tool-call', id, name, input }, ...todoCallEvents(id, name, input)];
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
