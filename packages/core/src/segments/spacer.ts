import type { Content } from '../api/content';
import { defineSegment } from '../api/segment';

/** Pushes the rest of its row to the right. */
export const spacer = defineSegment({
  name: 'spacer',
  description: 'Flex space that pushes the rest of the row right',
  defaults: {},
  render: (): Content => ({ gap: true }),
});
