import { basename } from 'node:path';
import type { Fields, TokenUsage } from '@statusline-kit/core';
import { type Env, scanTranscript } from '@statusline-kit/core/internal';
import { lastInput } from '@statusline-kit/engine';
import { claude, projectsDir, sessionFiles, stateDir } from '@statusline-kit/hosts';
import type { Scene } from '@statusline-kit/testing/preview';

export interface RealSession extends Scene {
  cwd: string;
  /** Whether `input` is what Claude Code sent, and not just what the transcript tells. */
  isHostInput: boolean;
}

function newestTranscript(env: Env): string | undefined {
  return sessionFiles(env)
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.modifiedAt - a.modifiedAt)[0]?.path;
}

function inputFromTranscript(path: string): Fields {
  const last: { cwd?: unknown; version?: unknown; model?: string; usage?: TokenUsage } = {};
  scanTranscript(path, claude.transcript, (event) => {
    last.cwd = event.record.cwd ?? last.cwd;
    last.version = event.record.version ?? last.version;
    if (event.type === 'compaction') last.usage = undefined;
    if (event.type === 'message' && event.model && event.usage)
      Object.assign(last, { model: event.model, usage: event.usage });
  });
  const { cwd, version, model, usage } = last;
  return {
    session_id: basename(path, '.jsonl'),
    transcript_path: path,
    cwd,
    version,
    model: { id: model },
    workspace: { current_dir: cwd, project_dir: cwd },
    context_window: {
      current_usage: usage && {
        input_tokens: usage.input,
        output_tokens: usage.output,
        cache_creation_input_tokens: usage.cacheWrite,
        cache_read_input_tokens: usage.cacheRead,
      },
    },
  };
}

/** The session whose transcript was written to last. */
export function latestSession(env: Env): RealSession {
  const path = newestTranscript(env);
  if (!path)
    throw new Error(`There is no session in ${projectsDir(env)} yet. Leave out "latest" to see sample ones.`);
  const saved = lastInput(stateDir(env), basename(path, '.jsonl'));
  const input = saved ?? inputFromTranscript(path);
  const cwd = typeof input.cwd === 'string' ? input.cwd : process.cwd();
  return { input, now: Date.now(), cwd, isHostInput: saved !== null };
}
