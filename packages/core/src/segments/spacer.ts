import type { Content } from '../api/content';
import { defineSegment } from '../api/segment';
import { INPUT_ONLY_TTL_MS } from './lifetime';

/** Pushes the rest of its row to the right. */
export const spacer = defineSegment({
  name: 'spacer',
  defaults: {},
  ttlMs: INPUT_ONLY_TTL_MS,
  render: (): Content => ({ gap: true }),
});
