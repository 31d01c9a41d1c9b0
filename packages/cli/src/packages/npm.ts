import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Env, removePath } from '@statusline-kit/core/internal';
import { findOnPath } from '../install/path';

const FLAGS = [
  '--ignore-scripts',
  // npm 10 runs the `prepare` script of a folder or repository all the same, so its shell is one that does nothing:
  // Node, which takes `-c` as a request to check a file, and is ended before it can miss that file.
  `--script-shell=${process.execPath}`,
  // Segments have statusline-kit as a peer, and always get the running copy.
  '--legacy-peer-deps',
  // These would otherwise follow the user's .npmrc.
  '--global=false',
  '--save',
  '--install-links=false',
  '--no-audit',
  '--no-fund',
  '--no-update-notifier',
  '--loglevel=error',
];

/** npm 12 refuses a git or tarball URL unless told. These allow the ones that the user has named, and no dependency's. */
const NAMED_SOURCES = { npm_config_allow_git: 'root', npm_config_allow_remote: 'root' };

const END_AS_SHELL = "if (process.execArgv.includes('-c')) process.exit(0);\n";

/** What npm said, without its prefixes, codes and the path of its log. */
function complaint(stderr: string): string {
  return stderr
    .split(/\r?\n/)
    .map((line) => line.replace(/^npm (error|ERR!) ?(404\s*|enoent\s*)?/, '').trim())
    .filter(
      (line) => line && !/^(code|errno|syscall) |^A complete log|^Note that|^tarball, folder/.test(line),
    )
    .slice(0, 6)
    .map((line) => `  ${line}`)
    .join('\n');
}

/** Runs an npm command on the project in `folder`. No shell sees the operands, and npm takes none for a flag. */
export function npm(command: string, operands: readonly string[], folder: string, env: Env): void {
  const program = findOnPath('npm', env);
  if (program === null) throw new Error('npm is not on PATH. Install it, then run this command again.');
  // Windows can only start `npm.cmd` through a shell.
  const [file, script]: [string, string[]] = program.endsWith('.cmd')
    ? [process.execPath, [join(dirname(program), 'node_modules', 'npm', 'bin', 'npm-cli.js')]]
    : [program, []];
  // npm makes relative links, which would miss if `~/.claude` were itself a link.
  const args = [...script, command, `--prefix=${realpathSync(folder)}`, ...FLAGS, '--', ...operands];
  const preload = join(mkdtempSync(join(tmpdir(), 'statusline-npm-')), 'end-as-shell.cjs');
  writeFileSync(preload, END_AS_SHELL);
  const NODE_OPTIONS = `${env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(preload)}`;
  const { status, stderr, error } = spawnSync(file, args, {
    cwd: folder,
    env: { ...env, ...NAMED_SOURCES, NODE_OPTIONS },
    encoding: 'utf8',
  });
  removePath(dirname(preload));
  if (error) throw error;
  if (status !== 0) throw new Error(`npm ${command} failed:\n${complaint(stderr)}`);
}
