import type { Compaction } from '@statusline-kit/core';
import type { HostWindow } from '@statusline-kit/core/internal';

/** The usual rule of thumb. */
export const CHARACTERS_PER_TOKEN = 4;

/** For a host whose percentage is of the size that it sends. `pointOf` gives `null` where that is not known. */
export function compactionAt(pointOf: Compaction['pointOf']): Compaction {
  return { isEnabled: true, window: null, percentOverride: undefined, isPercentOfLimit: true, pointOf };
}

/** What holds of a window unless its host's adapter knows better. */
export const PLAIN_WINDOW: Omit<HostWindow, 'host' | 'cellsOf'> = {
  keepsTruecolor: () => true,
  isHour12: () => false,
  subagentFiles: () => [],
  lastWriteOf: () => null,
  sideCallsFile: () => null,
  tasks: (fromTranscript) => fromTranscript,
};
