import { join } from 'node:path';
import type { Files } from '@statusline-kit/core';

/** Workflows keep their agents in `subagents/workflows/<run>/`. */
const MAX_DEPTH = 2;

function agentFilesIn(folder: string, files: Files, depth: number): string[] {
  return files
    .list(folder)
    .sort()
    .flatMap((name) => {
      if (name.startsWith('agent-')) return name.endsWith('.jsonl') ? [join(folder, name)] : [];
      return depth < MAX_DEPTH ? agentFilesIn(join(folder, name), files, depth + 1) : [];
    });
}

function subagentFolderOf(transcriptPath: string): string {
  return join(transcriptPath.replace(/\.jsonl$/, ''), 'subagents');
}

/** Recent hosts note here the request for a compaction's summary, and later its answer. */
export function sideCallsFileOf(transcriptPath: string): string {
  return join(subagentFolderOf(transcriptPath), 'model-calls', 'calls.jsonl.record');
}

/** When an agent, or any agent of a workflow's run, last wrote to its transcript. */
export function lastWriteOf(transcriptPath: string, logId: string, files: Files): number | null {
  if (!/^[\w-]+$/.test(logId)) return null;
  const folder = subagentFolderOf(transcriptPath);
  const logs = [
    join(folder, `agent-${logId}.jsonl`),
    ...agentFilesIn(join(folder, 'workflows', logId), files, MAX_DEPTH),
  ];
  const times = logs.flatMap((log) => files.stat(log)?.modifiedAt ?? []);
  return times.length > 0 ? Math.max(...times) : null;
}

/** The transcripts under `<session>/subagents/`. Claude Code 2.0 mixed all sessions' agents in one folder: those are left out. */
export function subagentFilesOf(transcriptPath: string, files: Files): string[] {
  return agentFilesIn(subagentFolderOf(transcriptPath), files, 0);
}
