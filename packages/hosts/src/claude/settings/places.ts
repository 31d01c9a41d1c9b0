import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Files, isFields } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';
import { checkoutOf } from '../../checkout';
import { claudeDir } from '../paths';

export interface SettingsFiles {
  /** The user's and the project's, from the weakest to the strongest. */
  own: string[];
  /** An organisation's, in the same order. They win over all of the others. */
  managed: string[];
}

export function userSettingsFile(env: Env): string {
  return join(claudeDir(env), 'settings.json');
}

function systemFolder(): string {
  if (process.platform === 'darwin') return '/Library/Application Support/ClaudeCode';
  return process.platform === 'win32' ? 'C:\\Program Files\\ClaudeCode' : '/etc/claude-code';
}

/** Claude Code reads the main checkout's local settings in each of its subfolders and worktrees. */
function repositorySettings(projectDir: string): string[] {
  try {
    const repository = checkoutOf(realpathSync.native(projectDir))?.repository;
    const hasMainCheckout = repository !== undefined && basename(repository) === '.git';
    return hasMainCheckout ? [join(dirname(repository), '.claude', 'settings.local.json')] : [];
  } catch {
    // A session can outlive its folder.
    return [];
  }
}

function projectSettings(projectDir: string): string[] {
  const beside = ['settings.json', 'settings.local.json'].map((name) => join(projectDir, '.claude', name));
  return [...beside, ...repositorySettings(projectDir)];
}

/** The managed file, and the fragments that are laid over it in the order of their names. */
function managedSettings(managedDir: string, files: Files): string[] {
  const folder = join(managedDir, 'managed-settings.d');
  const names = files.list(folder).filter((name) => name.endsWith('.json') && !name.startsWith('.'));
  return [join(managedDir, 'managed-settings.json'), ...names.sort().map((name) => join(folder, name))];
}

/** `remote` is Claude Code's copy of what an organisation's server sends. It takes the place of the machine's files. */
function managedInForce(remote: string, managedDir: string, files: Files): string[] {
  const sent = files.json(remote);
  const isAlone = isFields(sent) && Object.keys(sent).length > 0 && sent.managedSourcesBehavior !== 'merge';
  return isAlone ? [remote] : [...managedSettings(managedDir, files), remote];
}

/** Every settings file that Claude Code reads in a project. */
export function settingsFiles(
  env: Env,
  projectDir: string | null,
  files: Files,
  managedDir = systemFolder(),
): SettingsFiles {
  const configDir = claudeDir(env);
  return {
    own: [...new Set([userSettingsFile(env), ...(projectDir ? projectSettings(projectDir) : [])])],
    managed: managedInForce(join(configDir, 'remote-settings.json'), managedDir, files),
  };
}
