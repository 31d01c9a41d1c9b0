// Runs `claude plugin validate`, which checks the mod's types too, and `claude plugin test`, with a scratch home.
// Usage: npm run test:plugin
//
// Claude Code comes from its npm package, unless CLAUDE_BIN names a copy that is already installed.
import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { copyModules, copyPlugin } from './files';

const HOST_VERSION = '2.1.358';
const TESTS = 'packages/claude-plugin/tests';

const scratch = mkdtempSync(join(tmpdir(), 'statusline-plugin-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** The host is kept between runs: it is a large download. */
function installHost(): [string, ...string[]] {
  const prefix = resolve('node_modules/.cache/claude-code');
  mkdirSync(prefix, { recursive: true });
  const flags = '--prefix . --prefer-offline --ignore-scripts --no-audit --no-fund';
  execSync(`npm install ${flags} @anthropic-ai/claude-code@${HOST_VERSION}`, {
    cwd: prefix,
    stdio: 'inherit',
  });
  // The package's own wrapper finds the binary for this platform.
  return [process.execPath, join(prefix, 'node_modules/@anthropic-ai/claude-code/cli-wrapper.cjs')];
}

const [claude, ...wrapper] = process.env.CLAUDE_BIN ? [resolve(process.env.CLAUDE_BIN)] : installHost();

function runHost(...args: string[]): void {
  const { PATH, SystemRoot } = process.env;
  const env = {
    PATH,
    SystemRoot,
    HOME: scratch,
    USERPROFILE: scratch,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  execFileSync(claude, [...wrapper, ...args], { cwd: scratch, env, stdio: 'inherit' });
}

const plugin = join(scratch, 'plugin');
const tests = readdirSync(TESTS).map((name) => join(TESTS, name));
copyPlugin(plugin);
runHost('plugin', 'validate', '--strict', plugin);
copyModules(tests, plugin);
runHost('plugin', 'test', plugin);
