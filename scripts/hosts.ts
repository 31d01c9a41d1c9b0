// Installs Copilot CLI, Codex and Qwen Code, and plays a turn through each against a scripted API.
// Usage: npm run test:hosts [-- -t NAME]
//
// It needs Linux with `unshare` and `ip`, since the hosts run with no network. Qwen Code needs Node 22: on an older one,
// micromamba fetches that from conda-forge.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

const PACKAGES = ['@github/copilot@1.0.102', '@openai/codex@0.177.4', '@qwen-code/qwen-code@0.24.4'];

/** The hosts are kept between runs: they are a large download. */
const folder = resolve('node_modules/.cache/statusline-hosts');

function nodeForHosts(): string {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  const prefix = join(folder, 'node');
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=22'];
  if (!existsSync(prefix) && spawnSync('micromamba', create, { stdio: 'inherit' }).status !== 0)
    throw new Error('Qwen Code needs Node 22. Run this with that Node, or install micromamba.');
  return join(prefix, 'bin', 'node');
}

mkdirSync(folder, { recursive: true });
const flags = ['--prefix', folder, '--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
execFileSync('npm', ['install', ...flags, ...PACKAGES], { stdio: 'inherit' });

const vitest = ['npx', 'vitest', 'run', '--mode', 'hosts', '--reporter', 'verbose', ...process.argv.slice(2)];
// Codex starts a daemon, which ends with the namespace.
const isolated = ['--map-root-user', '--net', '--pid', '--fork', '--mount-proc', '--kill-child'];
const { status } = spawnSync(
  'unshare',
  [...isolated, 'sh', '-c', 'ip link set lo up && "$@"', 'sh', ...vitest],
  {
    stdio: 'inherit',
    env: { ...process.env, HOSTS_FOLDER: folder, HOSTS_NODE: nodeForHosts() },
  },
);
process.exit(status ?? 1);
