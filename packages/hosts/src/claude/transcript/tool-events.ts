import type { Fields } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import type { Call } from '../../records/entries';
import { fieldsOf, stringOf, textOf } from '../../records/values';
import { followUpEvents, goneEvents, launchOf, unknownStatusOf } from './job-results';
import { todoResultEvents } from './todo-events';

const REJECTION = "The user doesn't want to proceed";

export function callOf({ id, name, input }: Fields): Call {
  return { id: stringOf(id) ?? '', name: stringOf(name) ?? '', input: fieldsOf(input) };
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
