import type { TranscriptEvent } from '../api/transcript';

const MAX_PERMISSIONS = 64;

/** What holds the session up, on a host whose transcript tells it. */
export interface Holds {
  /** The permission prompts that have no answer yet, oldest first. */
  permissions: { id: string; at: number | null }[];
  isCompacting: boolean;
}

export const NO_HOLDS: Holds = { permissions: [], isCompacting: false };

export function stepHolds(holds: Holds, event: TranscriptEvent): Holds {
  const { permissions } = holds;
  if (event.type === 'permission-request') {
    const asked = { id: event.id, at: event.at };
    return { ...holds, permissions: [...permissions.slice(1 - MAX_PERMISSIONS), asked] };
  }
  if (event.type === 'permission-answer')
    return { ...holds, permissions: permissions.filter(({ id }) => id !== event.id) };
  // An agent in the background can be waiting for permission when a turn is done.
  if (event.type === 'turn-end' && event.outcome === 'interrupted') return NO_HOLDS;
  if (event.signal === 'compaction-asked') return { ...holds, isCompacting: true };
  return event.signal === 'compaction-answered' ? { ...holds, isCompacting: false } : holds;
}
