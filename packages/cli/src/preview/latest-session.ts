import { basename } from 'node:path';
import type { Fields, TokenUsage } from '@statusline-kit/core';
import { type Env, scanTranscript } from '@statusline-kit/core/internal';
import { lastInput, latestInput } from '@statusline-kit/engine';
import { claude, type KnownHost, projectsDir, sessionFiles, stateDir } from '@statusline-kit/hosts';
import type { Scene } from '@statusline-kit/testing/preview';

export interface RealSession extends Scene {
  cwd: string;
  /** Whether `input` is what the host sent, and not just what the transcript tells. */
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

function sessionOf(input: Fields, isHostInput: boolean, host: KnownHost): RealSession {
  const { workspace, cwd } = host.adapter.parseInput(JSON.stringify(input)).input;
  return { input, now: Date.now(), cwd: cwd ?? workspace.current_dir ?? process.cwd(), isHostInput };
}

/** The session whose transcript was written to last. For a host other than Claude Code, the one that we drew last. */
export function latestSession(host: KnownHost, env: Env): RealSession {
  const advice = 'Leave out "latest" to see sample ones.';
  if (host.adapter !== claude) {
    const sent = latestInput(stateDir(env), host);
    if (!sent) throw new Error(`${host.title} has not drawn this line yet. ${advice}`);
    return sessionOf(sent, true, host);
  }
  const path = newestTranscript(env);
  if (!path) throw new Error(`There is no session in ${projectsDir(env)} yet. ${advice}`);
  const saved = lastInput(stateDir(env), host, basename(path, '.jsonl'));
  return sessionOf(saved ?? inputFromTranscript(path), saved !== null, host);
}
