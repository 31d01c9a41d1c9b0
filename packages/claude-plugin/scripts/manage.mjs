// What /statusline-kit:setup and /statusline-kit:uninstall do, and the commands that the skill runs.
// Usage: node manage.mjs setup|uninstall|init|preview|doctor
//
// It runs in the host's copy of the plugin, so it imports only Node's own modules. It keeps to syntax that an old
// Node can parse, so that such a Node gets as far as the message about versions.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const OLDEST_NODE = '20.12';
const BIN = 'dist/statusline.cjs';

const root = join(fileURLToPath(import.meta.url), '../../../..');
const state = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'statusline');

function fail(message) {
  console.error(message);
  process.exit(1);
}

function builtCopy() {
  if (existsSync(join(root, BIN))) return root;
  return fail(
    'This copy of the plugin is source code, and set-up builds nothing. Add the marketplace again with "#plugin" ' +
      'after its git URL, which names the built branch. Or run "npm run build" in a clone, and add that folder.',
  );
}

/** esbuild compiles the user's config. It is a native program, so the plugin cannot carry it for every platform. */
function fetchEsbuild() {
  const parts = ['esbuild', `@esbuild/${process.platform}-${process.arch}`];
  if (parts.every((name) => existsSync(join(root, 'node_modules', name, 'package.json')))) return;
  const only = '--global=false --workspaces=false --omit=dev --include=optional';
  // npm is a batch file on Windows, which only a shell can start.
  const { status, stderr } = spawnSync(
    `npm ci ${only} --ignore-scripts --prefer-offline --no-audit --no-fund`,
    {
      cwd: root,
      shell: true,
      encoding: 'utf8',
    },
  );
  if (status !== 0)
    fail(`Could not fetch esbuild. Set-up needs npm and the network for that.\n${stderr.trimEnd()}`);
}

/** The copy that set-up installed. It still works offline when an update has replaced the plugin's folder. */
function installedCopy() {
  try {
    const copy = join(state, 'app', JSON.parse(readFileSync(join(state, 'install.json'), 'utf8')).build);
    return existsSync(copy) ? copy : null;
  } catch {
    return null;
  }
}

function run(copy, ...args) {
  const { status } = spawnSync(process.execPath, [join(copy, BIN), ...args], {
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  process.exit(status === 0 ? 0 : 1);
}

if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0) {
  fail(
    `Node ${OLDEST_NODE} or later is needed, and this is ${process.version}. Get it from https://nodejs.org.`,
  );
}

const action = process.argv[2];
if (action === 'setup') {
  const copy = builtCopy();
  fetchEsbuild();
  run(copy, 'install');
}
if (action === 'uninstall') run(installedCopy() || builtCopy(), 'uninstall');
if (['init', 'preview', 'doctor'].includes(action)) {
  const copy = installedCopy() || fail('statusline-kit is not set up. Run /statusline-kit:setup first.');
  run(copy, ...process.argv.slice(2));
}
fail('Usage: node manage.mjs setup|uninstall|init|preview|doctor');
