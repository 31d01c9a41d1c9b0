import { posix } from 'node:path';
import type { HostShell } from '@statusline-kit/hosts';
import { PROFILE_VARIABLE } from '@statusline-kit/hosts';
import { quote } from 'shlex';

export interface Entries {
  /** The POSIX launcher. */
  launcher: string;
  /** The batch file that Git Bash runs. */
  batch: string;
  /** The script that Node runs, on any platform. */
  script: string;
}

/** Claude Code uses Git Bash or else PowerShell. They escape differently, so only unescaped quoting suits both. */
function quoteForWindows(path: string): string {
  const forward = path.replaceAll('\\', '/');
  if (!/[$`“”„]/.test(forward)) return `"${forward}"`;
  if (!/['‘’‚‛]/.test(forward)) return `'${forward}'`;
  throw new Error(
    `Git Bash and PowerShell have no common way to quote ${path}. ` +
      `Set ${PROFILE_VARIABLE} to a folder with a plainer name, then run this command again.`,
  );
}

/**
 * The command to save in the settings.
 *
 * `sh` reads the launcher itself, which saves a fifth of a refresh; `.` passes on no arguments, and a function does.
 * Git Bash creates a Windows program suspended, and strands it if it is cancelled before it has resumed it. `cmd.exe`
 * does not, so it is what starts Node, unless the path has a character that it would act on. PowerShell takes a
 * quoted first word for a string.
 */
export function savedCommand(entries: Entries, shell: HostShell): string {
  if (shell === 'sh') return `statusline() { . ${quote(entries.launcher)}; }; statusline`;
  return shell !== 'powershell' && !/[&()^%!@=;,]/.test(entries.batch)
    ? quoteForWindows(entries.batch)
    : `node ${quoteForWindows(entries.script)}`;
}

/** The same as a program and its arguments, for a host that uses no shell. */
export function savedProgram(entries: Entries): string[] {
  return process.platform === 'win32' ? ['node', entries.script] : ['/bin/sh', entries.launcher];
}

/** A path as one word for a person to type, quoted only where it must be. */
export function typedPath(path: string, home: string, platform: NodeJS.Platform): string {
  if (platform === 'win32') return quoteForWindows(path);
  const [prefix, rest] = path.startsWith(`${home}/`) ? ['~/', posix.relative(home, path)] : ['', path];
  return prefix + quote(rest);
}

function unquote(word: string, home: string): string {
  return word
    .replace(/'([^']*)'|"([^"]*)"|\\([ '])/g, '$1$2$3')
    .replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, () => home);
}

/** The saved command as the one command that it amounts to. */
export function withoutFunction(line: string): string {
  return line.replace(/^statusline\(\) \{ (\. .*); \}; statusline\b/s, '$1');
}

/**
 * The words of each command in a line, unquoted and with the home folder filled in: enough to find the programs
 * and files that it names. Redirections are left out.
 */
export function commandsOf(line: string, home: string): string[][] {
  const commands: string[][] = [[]];
  const tokens =
    /\d?[<>]+&?\s*[^\s|&;()]+|"?\$\(|[|&;()`\n]|((?:'[^']*'|"(?![^"]*\$\()[^"]*"|\\[ ']|[^\s'"`|&;<>()])+)/g;
  for (const [token, word] of withoutFunction(line).matchAll(tokens)) {
    if (word !== undefined) commands.at(-1)?.push(unquote(word, home));
    else if (!/[<>]/.test(token)) commands.push([]);
  }
  return commands.filter((words) => words.length > 0);
}
