import { type Content, defineSegment } from '@statusline-kit/core';

const WIDTHS = [48, 28, 16];

/** The session's title, once Claude Code has made one or `/rename` has set it. */
export const sessionName = defineSegment({
  name: 'session-name',
  description: "The session's title",
  keywords: ['title'],
  defaults: {},
  priority: 20,
  value: ({ input }): string | null => input.session_name,
  render({ input: { session_name: name }, truncate }): Content {
    return name && { forms: WIDTHS.map((cells) => truncate(name, cells)) };
  },
});
