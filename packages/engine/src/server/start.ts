/**
 * On Windows, what `&` is to a shell: it starts Node with its own arguments, and exits. It is a file because virus
 * scanners end a hidden `node -e`.
 */
import { spawn } from 'node:child_process';

spawn(process.execPath, process.argv.slice(2), {
  stdio: ['ignore', 'ignore', 'ignore', 3],
  detached: true,
  windowsHide: true,
}).unref();
