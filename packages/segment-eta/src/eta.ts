import { defineSegment } from '@statusline-kit/core';
import type { EtaData } from './data';
import { render } from './display/render';
import { load } from './load';
import type { EtaOptions } from './options';

/**
 * Progress and time left for the running turn, from a fitted model and your own history. Its main value is the
 * median of the seconds left.
 *
 * @example
 * eta({ range: 'always', finishTime: true })
 */
export const eta = defineSegment<EtaData | null, EtaOptions>({
  name: 'eta',
  priority: 70,
  defaults: { mode: 'estimate', method: 'model', range: 'auto', finishTime: false, cells: 10 },
  schema: {
    mode: { enum: ['estimate', 'facts'] },
    method: { enum: ['model', 'calls'] },
    range: { enum: ['auto', 'always', 'never'] },
    cells: { type: 'integer', minimum: 0, maximum: 100 },
  },
  load,
  render,
  value: ({ data }) => data.remainingS,
});
