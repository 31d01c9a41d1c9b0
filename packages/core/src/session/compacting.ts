import { join } from 'node:path';
import type { HostStatus } from '../api/context';
import type { Reducer } from '../api/transcript';
import { subagentFolderOf } from '../transcript/subagents';
import { fieldsOf } from '../transcript/values';

/** The host's status may turn busy just after the request has gone. */
const LAG_MS = 1500;

/** The transcript shows a compaction only afterwards. Recent hosts note its request, and later its answer, here. */
export function sideCallsFileOf(transcriptPath: string): string {
  return join(subagentFolderOf(transcriptPath), 'model-calls', 'calls.jsonl.record');
}

/** When the request for a summary that has no answer yet was sent. */
export const summaryRequestReducer: Reducer<{ sentAt: number | null }> = {
  name: 'summary-request',
  version: 1,
  scope: 'session',
  initial: () => ({ sentAt: null }),
  step(state, { record, at }) {
    const call = fieldsOf(record.attachment);
    if (call.type !== 'model_call' || call.source !== 'compact') return state;
    return { sentAt: 'came' in call ? null : at };
  },
};

/** A request from before the host last became busy was cut off, and will have no answer. */
export function isUnderWay(sentAt: number | null, { since }: HostStatus): boolean {
  return sentAt !== null && sentAt >= (since ?? 0) - LAG_MS;
}
