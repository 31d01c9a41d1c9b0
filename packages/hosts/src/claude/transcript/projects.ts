import { join } from 'node:path';
import { type Env, openFiles } from '@statusline-kit/core/internal';
import { claudeDir } from '../paths';

export interface SessionFile {
  path: string;
  size: number;
  modifiedAt: number;
}

export function projectsDir(env: Env): string {
  return join(claudeDir(env), 'projects');
}

/** The transcripts of the user's sessions. Subagents' lie in deeper folders or, on old hosts, are named `agent-*`. */
export function sessionFiles(env: Env): SessionFile[] {
  const files = openFiles();
  const inside = (folder: string): string[] => files.list(folder).map((name) => join(folder, name));
  return inside(projectsDir(env))
    .flatMap(inside)
    .filter((path) => /[\\/](?!agent-)[^\\/]+\.jsonl$/i.test(path))
    .flatMap((path) => {
      const info = files.stat(path);
      return info && !info.isDirectory ? [{ path, size: info.size, modifiedAt: info.modifiedAt }] : [];
    });
}
