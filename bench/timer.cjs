// Runs and times commands for the benchmark. Starting a program costs more the larger its parent is, so this stays small.
const { spawnSync } = require('node:child_process');

process.on('message', ({ argv: [file, ...args], ...options }) => {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(file, args, { ...options, encoding: 'utf8' });
  process.send({ ms: performance.now() - started, status, stdout, stderr });
});
