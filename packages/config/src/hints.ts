import { join } from 'node:path';
import { type Files, isFields } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';

const HINT =
  /(?<![\w./\\-])statusline(?= (add|context|create|doctor|edit|eta|import|init|install|preview|remove|sessions|stop|trust|uninstall)\b)/g;

/** How `install` found that the user can run this command. */
export interface SavedInvocation {
  /** Runs from any shell. */
  inFull: string;
  /** The file on `PATH` that makes the bare name work. */
  onPath: string | null;
}

export function invocationFile(state: string): string {
  return join(state, 'invocation.json');
}

export function savedInvocation(state: string, files: Files): SavedInvocation | null {
  const saved = files.json(invocationFile(state));
  if (!isFields(saved) || typeof saved.inFull !== 'string') return null;
  return { inFull: saved.inFull, onPath: typeof saved.onPath === 'string' ? saved.onPath : null };
}

/** Messages are written with the bare name. This gives one the name that runs on this machine. */
export function withCommand(message: string, command: string): string {
  return message.replace(HINT, () => command);
}

/** The same for a frame, which cannot ask `PATH`: Claude Code's need not be that of the user's shell. */
export function runnableHint(message: string, env: Env, files: Files): string {
  const saved = savedInvocation(stateDir(env), files);
  const isBare = saved === null || (saved.onPath !== null && files.stat(saved.onPath) !== null);
  return isBare ? message : withCommand(message, saved.inFull);
}
