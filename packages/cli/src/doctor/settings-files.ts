import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkoutOf } from '@statusline-kit/config/manage';
import { settingsFiles } from '@statusline-kit/core/runner';
import { claudeDir, type Env, openFiles } from '@statusline-kit/core/state';

export interface SettingsFiles {
  /** The user's and the project's, from the weakest to the strongest. */
  own: string[];
  /** An organisation's, in the same order. They win over all of the others. */
  managed: string[];
}

/** Claude Code reads the main checkout's local settings in each of its subfolders and worktrees. */
function repositorySettings(projectDir: string): string[] {
  const repository = checkoutOf(realpathSync.native(projectDir))?.repository;
  const hasMainCheckout = repository !== undefined && basename(repository) === '.git';
  return hasMainCheckout ? [join(dirname(repository), '.claude', 'settings.local.json')] : [];
}

/** A managed file, and the fragments that are laid over it in the order of their names. */
function withFragments(managedFile: string): string[] {
  const folder = join(dirname(managedFile), 'managed-settings.d');
  const names = openFiles()
    .list(folder)
    .filter((name) => name.endsWith('.json') && !name.startsWith('.'));
  return [managedFile, ...names.sort().map((name) => join(folder, name))];
}

/** Every settings file that Claude Code reads in a folder. */
export function allSettingsFiles(projectDir: string, env: Env): SettingsFiles {
  const usual = settingsFiles(env, projectDir);
  return {
    own: [...new Set([...usual.slice(0, -1), ...repositorySettings(projectDir)])],
    // The last is Claude Code's copy of the settings that an organisation's server sends.
    managed: [...usual.slice(-1).flatMap(withFragments), join(claudeDir(env), 'remote-settings.json')],
  };
}
