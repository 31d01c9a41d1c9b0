import { join } from 'node:path';
import type { Files } from '../api/context';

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

/** The transcripts under `<session>/subagents/`. Claude Code 2.0 mixed all sessions' agents in one folder: those are left out. */
export function subagentFilesOf(transcriptPath: string, files: Files): string[] {
  return agentFilesIn(join(transcriptPath.replace(/\.jsonl$/, ''), 'subagents'), files, 0);
}
