import type { Content } from '../api/content';
import { defineSegment } from '../api/segment';
import { INPUT_ONLY_TTL_MS } from './lifetime';

/** Pushes the rest of its row to the right. */
export const spacer = defineSegment({
  name: 'spacer',
  description: 'Flex space that pushes the rest of the row right',
  defaults: {},
  ttlMs: INPUT_ONLY_TTL_MS,
  render: (): Content => ({ gap: true }),
});
