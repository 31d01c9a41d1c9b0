import { basename, isAbsolute, join } from 'node:path';
import { isFields } from '@statusline-kit/core';
import {
  type Env,
  findIn,
  isThere,
  type Launch,
  searchFolders,
  withSystemCase,
} from '@statusline-kit/core/internal';
import { type HostShell, inSystemShell } from '../shell';

/** Where Claude Code looks for it, in its order. The `bash.exe` on `PATH` is often the one that starts WSL. */
export function findGitBash(env: Env): string | null {
  const variables = withSystemCase(env);
  const named = variables.CLAUDE_CODE_GIT_BASH_PATH ?? '';
  // `git-bash.exe` opens a window of its own.
  if (/^(ba)?sh(\.exe)?$/i.test(basename(named)) && isAbsolute(named) && isThere(named)) return named;
  const installed = [variables.ProgramFiles, variables['ProgramFiles(x86)']].flatMap((programs) =>
    programs ? join(programs, 'Git') : [],
  );
  const git = findIn(searchFolders(env), ['git.exe']);
  // Git's folder holds it as `cmd/git.exe` and as `mingw64/bin/git.exe`.
  const onPath = git === null ? [] : [join(git, '../..'), join(git, '../../..')];
  return findIn([...installed, ...onPath], ['bin/bash.exe']);
}

/** The default policy forbids scripts, and npm's commands, such as `npx`, are scripts there. */
function powerShellFlags(env: Env): string[] {
  const respectsPolicy = /^(1|true|yes|on)$/i.test(
    withSystemCase(env).CLAUDE_CODE_POWERSHELL_RESPECT_EXECUTION_POLICY?.trim() ?? '',
  );
  return ['-NoProfile', '-NonInteractive', ...(respectsPolicy ? [] : ['-ExecutionPolicy', 'Bypass'])];
}

/** Runs a command line in the shell that Claude Code uses: `sh`, or on Windows Git Bash, or else PowerShell. */
export function inShell(line: string, env: Env): Launch {
  if (process.platform === 'win32') {
    const bash = findGitBash(env);
    if (bash) return { file: bash, args: ['-c', line], shell: false };
    const folders = searchFolders(env);
    const file = findIn(folders, ['pwsh.exe']) ?? findIn(folders, ['powershell.exe']);
    if (file) return { file, args: [...powerShellFlags(env), '-Command', line], shell: false };
  }
  return inSystemShell(line);
}

/** The shell in which Claude Code runs a status line. `added` is the `env` of its settings. */
export function hostShell(env: Env, added: unknown): HostShell {
  if (process.platform !== 'win32') return 'sh';
  const named = isFields(added) ? added.CLAUDE_CODE_GIT_BASH_PATH : null;
  const all = typeof named === 'string' ? { ...env, CLAUDE_CODE_GIT_BASH_PATH: named } : env;
  return findGitBash(all) ? 'git-bash' : 'powershell';
}
