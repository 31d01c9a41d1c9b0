// Makes a copy of this repository ready to run: installs what is missing, then builds what is out of date.
// Usage: node scripts/setup.mjs [turbo tasks]
//
// It runs before anything is installed, so it imports only Node's own modules, and it keeps to syntax that an
// old Node can parse, so that such a Node gets as far as the message below.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { env } from 'node:process';
import { fileURLToPath } from 'node:url';

const OLDEST_NODE = '20.12';
const root = join(fileURLToPath(import.meta.url), '../..');

function fail(message) {
  console.error(`statusline-kit: ${message}`);
  process.exit(1);
}

function readJson(file) {
  const path = join(root, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

/** npm writes `.package-lock.json` last, so an install that was cut short has none. */
function hasDependencies() {
  const isInPlace = ([folder, { version, optional, link }]) =>
    optional ||
    (link ? existsSync(join(root, folder)) : readJson(`${folder}/package.json`).version === version);
  const locked = Object.entries(readJson('package-lock.json').packages);
  return (
    existsSync(join(root, 'node_modules/.package-lock.json')) &&
    locked.filter(([folder]) => folder.includes('node_modules/')).every(isInPlace)
  );
}

/** Sends all output to stderr, because callers such as `npm pack --json` own stdout. */
function succeeds(file, args, options) {
  return spawnSync(file, args, { cwd: root, stdio: ['ignore', 2, 2], ...options }).status === 0;
}

function install() {
  console.error('Installing the dependencies of statusline-kit...');
  // An outer `npm install --global` or `npm pack --dry-run` hands its flags down; these undo them.
  const inherited = '--global=false --location=project --dry-run=false --include=dev --include=optional';
  // npm is a batch file on Windows, which only a shell can start.
  if (!succeeds(`npm ci --ignore-scripts --no-audit --no-fund ${inherited}`, [], { shell: true })) {
    fail(`"npm ci" failed in ${root}. It needs npm and a network connection; see its message above.`);
  }
}

function build(tasks) {
  const turbo = join(root, 'node_modules/turbo/bin/turbo');
  const quiet = { ...env, TURBO_TELEMETRY_DISABLED: '1', TURBO_GLOBAL_WARNING_DISABLED: '1' };
  if (!succeeds(process.execPath, [turbo, 'run', ...tasks], { env: quiet })) {
    fail(`the build failed. If the cause above is a missing module, run "npm ci" in ${root}.`);
  }
}

if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0) {
  fail(
    `Node ${OLDEST_NODE} or later is needed, and this is ${process.version}. Get it from https://nodejs.org.`,
  );
}

// Here npm would link the global folder to its temporary clone, and then delete the clone.
const isGlobalGitInstall = env._PACOTE_NO_PREPARE_ && env.npm_config_global === 'true';
if (isGlobalGitInstall && env.npm_config_install_links !== 'true') {
  fail(
    'npm cannot install a git URL globally without --install-links. Run the command again with that flag.',
  );
}

// npm 10 runs `prepare` even for `npm pack --ignore-scripts`.
if (env.npm_lifecycle_event === 'prepare' && env.npm_config_ignore_scripts === 'true') process.exit(0);

if (!hasDependencies()) install();
build(process.argv.length > 2 ? process.argv.slice(2) : ['dist']);
