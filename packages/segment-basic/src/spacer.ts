import { type Content, defineSegment } from '@statusline-kit/core';

/** Pushes the rest of its row to the right, or starts it at a fixed place. */
export const spacer = defineSegment({
  name: 'spacer',
  description: 'Flex space that pushes the rest of the row right',
  keywords: ['flex', 'gap', 'align', 'right', 'column'],
  defaults: { at: 0 },
  schema: {
    at: {
      minimum: 0,
      maximum: 100,
      description: 'The percentage of the row at which the rest starts; 0 to push it to the right end.',
    },
  },
  pure: true,
  render: ({ options }): Content => ({ gap: true, at: options.at }),
});
