import type { Tokens } from './figures';

export const SEGMENT_NAME = 'context-bar';

/** The key, in the segment's session store, of the file that the mod writes. */
export const HANDOVER_KEY = 'host';

/** The key of the segment's own notes. That they exist tells the mod that the status line shows the context. */
export const MEMORY_KEY = 'last';

export const HANDOVER_VERSION = 1;

/** The host's breakdown of the context, as the mod hands it to the status line. */
export interface Handover {
  version: typeof HANDOVER_VERSION;
  /** Epoch milliseconds. */
  at: number;
  model: string;
  used: number;
  /** Whether a response has reported `used`. If not, it is the host's estimate. */
  isMeasured: boolean;
  window: number;
  /** `null` when auto-compaction is off. */
  compactsAt: number | null;
  tokens: Tokens;
}
