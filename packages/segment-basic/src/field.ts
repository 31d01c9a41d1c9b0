import { type Content, defineSegment, fieldAt, writeValue } from '@statusline-kit/core';

export type FieldOptions = {
  path: string;
};

interface FieldData {
  value: unknown;
}

const defaults: FieldOptions = { path: '' };

/** Any value of Claude Code's JSON, by its path. */
export const field = defineSegment({
  name: 'field',
  description: "Any value of Claude Code's JSON, by its path",
  keywords: ['json', 'input', 'version', 'session id'],
  defaults,
  schema: {
    path: {
      description: 'A dotted path, such as cost.total_lines_added.',
      examples: ['version', 'session_id', 'model.id', 'cost.total_lines_added', 'workspace.project_dir'],
    },
  },
  fields: { value: 'The value at the path' },
  priority: 40,
  load({ input, options }): FieldData {
    // Other status lines are scripts around jq, whose paths look like `.dirs[0]`.
    const path = options.path
      .trim()
      .replace(/\[(\d+)\]/g, '.$1')
      .replace(/^\./, '');
    if (!path) throw new Error('No field to show. Set the option `path`, such as "cost.total_lines_added".');
    return { value: fieldAt(input, path) };
  },
  value: ({ data: { value } }): string | number | boolean | null =>
    value === null || typeof value === 'number' || typeof value === 'boolean' ? value : writeValue(value),
  render: ({ data }): Content => (data.value === null ? null : writeValue(data.value)),
});
