import type { HostStatus } from '../api/context';
import type { Reducer } from '../api/transcript';

/** The host's status may turn busy just after the request has gone. */
const LAG_MS = 1500;

/** When the request for a summary that has no answer yet was sent. A transcript shows a compaction only afterwards. */
export const summaryRequestReducer: Reducer<{ sentAt: number | null }> = {
  name: 'summary-request',
  version: 1,
  scope: 'session',
  initial: () => ({ sentAt: null }),
  step(state, { signal, at }) {
    if (signal === 'compaction-asked') return { sentAt: at };
    return signal === 'compaction-answered' ? { sentAt: null } : state;
  },
};

/** A request from before the host last became busy was cut off, and will have no answer. */
export function isUnderWay(sentAt: number | null, { since }: HostStatus): boolean {
  return sentAt !== null && sentAt >= (since ?? 0) - LAG_MS;
}
