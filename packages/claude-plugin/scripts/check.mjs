// Runs `claude plugin validate` and `claude plugin test`, with a scratch home.
// Usage: npm run test:plugin
//
// Claude Code comes from its npm package, unless CLAUDE_BIN names a copy that is already installed.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const HOST_VERSION = '2.1.358';

const root = join(fileURLToPath(import.meta.url), '../../../..');
const scratch = mkdtempSync(join(tmpdir(), 'statusline-plugin-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function run(file, args, options) {
  const { status, error } = spawnSync(file, args, { stdio: 'inherit', ...options });
  if (error) console.error(`Could not run ${file}: ${error.message}`);
  if (status !== 0) process.exit(1);
}

/** The host is kept between runs: it is a large download. */
function installHost() {
  const prefix = join(root, 'node_modules/.cache/claude-code');
  mkdirSync(prefix, { recursive: true });
  const flags = '--prefix . --prefer-offline --ignore-scripts --no-audit --no-fund';
  // npm is a batch file on Windows, which only a shell can start.
  run(`npm install ${flags} @anthropic-ai/claude-code@${HOST_VERSION}`, [], { cwd: prefix, shell: true });
  // The package's own wrapper finds the binary for this platform.
  return [process.execPath, join(prefix, 'node_modules/@anthropic-ai/claude-code/cli-wrapper.cjs')];
}

/** The plugin as it is installed, less the Vitest files, which `claude plugin test` would take for its own. */
function copyPlugin() {
  const copy = join(scratch, 'plugin');
  const leftOut = /(^|[\\/])(node_modules|dist|\.turbo)$|[\\/]src[\\/].*\.test\.ts$/;
  const filter = (path) => !leftOut.test(relative(root, path));
  for (const part of ['.claude-plugin', 'packages']) {
    cpSync(join(root, part), join(copy, part), { recursive: true, filter });
  }
  return copy;
}

const [claude, ...args] = process.env.CLAUDE_BIN ? [resolve(process.env.CLAUDE_BIN)] : installHost();
const plugin = copyPlugin();
const env = {
  PATH: process.env.PATH,
  SystemRoot: process.env.SystemRoot,
  HOME: scratch,
  USERPROFILE: scratch,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
};
run(claude, [...args, 'plugin', 'validate', '--strict', plugin], { cwd: scratch, env });
run(claude, [...args, 'plugin', 'test', plugin], { cwd: scratch, env });
