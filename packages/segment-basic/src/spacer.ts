import { type Content, defineSegment } from '@statusline-kit/core';

/** Pushes the rest of its row to the right. */
export const spacer = defineSegment({
  name: 'spacer',
  description: 'Flex space that pushes the rest of the row right',
  defaults: {},
  pure: true,
  render: (): Content => ({ gap: true }),
});
