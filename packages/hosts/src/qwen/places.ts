/** Where Qwen Code keeps things. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Files, Input } from '@statusline-kit/core';
import { type Env, homeDir, under } from '@statusline-kit/core/internal';

/** Names the `qwen` command's own process, which outlives the restarts of the one that draws. */
export const PID_VARIABLE = 'QWEN_CODE_LAUNCHER_PID';

const FOLDER = '.qwen';

function folderIn(env: Env, variable: string): string | undefined {
  const path = env[variable];
  return path ? resolve(path.replace(/^~(?=$|[\\/])/, () => homeDir(env))) : undefined;
}

export function qwenDir(env: Env): string {
  return folderIn(env, 'QWEN_HOME') ?? under(homeDir(env), FOLDER);
}

export function userSettingsFile(env: Env): string {
  return under(qwenDir(env), 'settings.json');
}

function systemFolder(): string {
  if (process.platform === 'darwin') return '/Library/Application Support/QwenCode';
  return process.platform === 'win32' ? 'C:\\ProgramData\\qwen-code' : '/etc/qwen-code';
}

/** From the weakest to the strongest. In the home folder, the project's settings are the user's. */
export function settingsFiles(env: Env, projectDir: string | null): string[] {
  const system = env.QWEN_CODE_SYSTEM_SETTINGS_PATH || join(systemFolder(), 'settings.json');
  const defaults = env.QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(system), 'system-defaults.json');
  const hasOwn = projectDir !== null && projectDir !== homeDir(env);
  const project = hasOwn ? [join(projectDir, FOLDER, 'settings.json')] : [];
  return [...new Set([defaults, userSettingsFile(env), ...project, system])];
}

const withoutCase = (folder: string): string =>
  process.platform === 'win32' ? folder.toLowerCase() : folder;

/** Holds `projects/` and `tmp/`. A setting can move it too, and then only the first variable shows that. */
function runtimeDir(env: Env): string {
  const project = env.QWEN_CODE_PROJECT_DIR;
  return project ? dirname(dirname(project)) : (folderIn(env, 'QWEN_RUNTIME_DIR') ?? qwenDir(env));
}

/** `/cd` moves the log to the new folder's project, while the variable goes on naming the first. */
export function logOf({ session_id: id, cwd }: Input, env: Env): string | null {
  if (id === null || !/^[\w-]+$/.test(id)) return null;
  const name = cwd && withoutCase(cwd).replace(/[^a-z\d]/gi, '-');
  const logs = [name && under(runtimeDir(env), 'projects', name), env.QWEN_CODE_PROJECT_DIR].flatMap(
    (project) => (project ? under(project, 'chats', `${id}.jsonl`) : []),
  );
  return (logs[0] === logs[1] ? null : logs.find((log) => existsSync(log))) ?? logs[0] ?? null;
}

/** The prompts that the up arrow brings back, of all the sessions in a folder. */
export function promptHistoryFile(cwd: string, env: Env): string {
  const hash = createHash('sha256').update(withoutCase(cwd)).digest('hex');
  return under(runtimeDir(env), 'tmp', hash, 'logs.json');
}

/** `/cd` leaves the earlier agents' logs behind, in `firstProject`. */
export function subagentFolders(log: string, firstProject?: string): string[] {
  const projects = new Set([dirname(dirname(log)), ...(firstProject ? [firstProject] : [])]);
  return [...projects].map((project) => under(project, 'subagents', basename(log, '.jsonl')));
}

export function subagentFilesOf(log: string, files: Files, firstProject?: string): string[] {
  return subagentFolders(log, firstProject).flatMap((folder) =>
    files
      .list(folder)
      .filter((name) => name.startsWith('agent-') && name.endsWith('.jsonl'))
      .sort()
      .map((name) => under(folder, name)),
  );
}
