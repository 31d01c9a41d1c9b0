/**
 * Which program a name or a command line starts. Windows looks in the working folder before `PATH`, as Node and the
 * `which` package do there, so a repository could supply its own `git.exe`. These look only on `PATH`.
 */
import { accessSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import type { Env } from '../api/context';
import { tryTo } from '../state/attempt';
import { withSystemCase } from './environment';

/** What to give `spawn`. */
export interface Launch {
  file: string;
  args: readonly string[];
  shell: boolean;
}

/** The absolute folders of `PATH`. */
export function searchFolders(env: Env): string[] {
  return (withSystemCase(env).PATH ?? '')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder))
    .map((folder) => resolve(folder));
}

/** `existsSync` would miss the aliases through which Windows starts programs from its store. */
function isThere(file: string): boolean {
  return tryTo(() => accessSync(file));
}

export function findIn(folders: readonly string[], names: readonly string[]): string | null {
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(isThere) ?? null;
}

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
  return { file: line, args: [], shell: true };
}

/** Runs a program by its path or its name. Throws as `spawn` fails when Windows has none of that name. */
export function directly(program: string, args: readonly string[], env: Env): Launch {
  if (process.platform !== 'win32' || /[\\/]/.test(program)) return { file: program, args, shell: false };
  const names = /\.(exe|com)$/i.test(program) ? [program] : [`${program}.com`, `${program}.exe`];
  const file = findIn(searchFolders(env), names);
  if (file === null) throw Object.assign(new Error(`spawn ${program} ENOENT`), { code: 'ENOENT' });
  return { file, args, shell: false };
}
