// What /statusline-kit:setup and /statusline-kit:uninstall do.
// Usage: node manage.mjs setup|uninstall
//
// It runs in the host's copy of the plugin, where nothing is installed or built. It keeps to syntax that an old
// Node can parse, so that such a Node gets as far as the build's message about versions.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = join(fileURLToPath(import.meta.url), '../../../..');
const state = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'statusline');

/** Builds this copy if need be. The build's log is shown only when it fails. */
function builtCopy() {
  const { status, stderr } = spawnSync(process.execPath, [join(root, 'scripts/setup.mjs')], {
    encoding: 'utf8',
  });
  if (status === 0) return root;
  console.error(stderr.trimEnd());
  return process.exit(1);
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

function run(copy, subcommand) {
  const bin = join(copy, 'dist/statusline.cjs');
  const { status } = spawnSync(process.execPath, [bin, subcommand], {
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  process.exit(status === 0 ? 0 : 1);
}

const action = process.argv[2];
if (action === 'setup') run(builtCopy(), 'install');
if (action === 'uninstall') run(installedCopy() || builtCopy(), 'uninstall');
console.error('Usage: node manage.mjs setup|uninstall');
process.exit(2);
