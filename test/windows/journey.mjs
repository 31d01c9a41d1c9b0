/**
 * A user's way from install to uninstall on Windows. It uses only Node's own modules, so that it runs under Wine.
 * Usage: node journey.mjs [an unused home folder]
 */
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../dist/statusline.cjs', import.meta.url));
const system = join(process.env.SystemRoot, 'System32');
const isWine = 'WINEPREFIX' in process.env;
const home = process.argv[2] ?? fs.mkdtempSync(join(tmpdir(), 'Zoë Müller-'));
const project = fs.mkdtempSync(join(home, '작업 '));
const settings = join(home, '.claude', 'settings.json');
const state = join(home, '.claude', 'statusline');
const engines = join(state, 'engines');

/** With neither Git nor PowerShell on it, command lines go to cmd.exe, the one shell that Wine has. */
const Path = `${dirname(process.execPath)};${system}`;
const env = {
  Path,
  USERPROFILE: home,
  TEMP: tmpdir(),
  CLAUDE_PID: String(process.pid),
  COLUMNS: '200',
  NO_COLOR: '1',
  npm_config_offline: 'true',
};
const input = JSON.stringify({
  session_id: 'session-1',
  cwd: project,
  model: { id: 'claude-opus-5-6', display_name: 'Opus 5.6' },
  workspace: { current_dir: project, project_dir: project },
});

function write(file, content) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

function node(args, variables = {}) {
  const options = { cwd: project, env: { ...env, ...variables }, input, encoding: 'utf8', timeout: 120_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const statusline = (...args) => node([BIN, ...args]);
const savedCommand = () => JSON.parse(fs.readFileSync(settings, 'utf8')).statusLine.command;
const entry = () => /^node "(.*)"$/.exec(savedCommand())[1];
const refresh = (variables) => node([entry()], variables);
const address = () => fs.readFileSync(join(engines, fs.readdirSync(engines)[0]), 'utf8').split('\n');
const enginePid = () => Number(address()[2]);

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function eventually(check) {
  for (const end = Date.now() + 40_000; Date.now() < end; await sleep(200)) {
    try {
      return check();
    } catch {}
  }
  return check();
}

const shows = (pattern, variables) => eventually(() => assert.match(refresh(variables), pattern));
const ends = (pid) => eventually(() => assert.equal(isRunning(pid), false));

/** The config is TypeScript, so that esbuild runs too. */
function configure(segments) {
  write(
    join(home, '.claude', 'statusline.config.ts'),
    `import { command, defineSegment, model } from 'statusline-kit';
    const probe = (load: any) => defineSegment({ name: 'probe', load, render: ({ data }) => String(data) })();
    export default { budgetMs: 10_000, lines: [[model(), ${segments}]] };`,
  );
}

after(() => statusline('stop'));

test('install saves a command, and keeps the earlier one as a row', async () => {
  write(settings, { statusLine: { type: 'command', command: 'echo earlier' } });
  statusline('install', '--keep');
  assert.equal(savedCommand(), `node "${join(state, 'statusline.cjs').replaceAll('\\', '/')}"`);
  await shows(/Opus 5\.6.*\nearlier\n$/s);
  statusline('install', '--no-keep');
});

test('under Git Bash, install saves a batch file and a longer interval', async () => {
  const interval = () => JSON.parse(fs.readFileSync(settings, 'utf8')).statusLine.refreshInterval;
  write(settings, { statusLine: { type: 'command', command: savedCommand(), refreshInterval: 1 } });
  node([BIN, 'install'], { CLAUDE_CODE_GIT_BASH_PATH: write(join(home, 'Git', 'bin', 'bash.exe'), '') });
  const batch = join(state, 'statusline.cmd');
  assert.deepEqual([savedCommand(), interval()], [`"${batch.replaceAll('\\', '/')}"`, 20]);
  const options = { cwd: project, env, input, encoding: 'utf8', shell: true };
  await eventually(() => assert.match(spawnSync(`"${batch}"`, options).stdout, /Opus 5\.6/));

  write(settings, { statusLine: { type: 'command', command: savedCommand(), refreshInterval: 1 } });
  statusline('install');
  assert.equal(interval(), 5);
});

test('one engine draws each refresh, through a named pipe', async () => {
  configure(`probe(() => 'pid ' + process.pid)`);
  await shows(/pid \d+/);
  assert.match(address()[1], /^\\\\\.\\pipe\\/);
  for (const _ of [1, 2, 3]) assert.match(refresh(), new RegExp(`pid ${enginePid()}\\b`));
});

test('the engine lets go of the project between refreshes', async () => {
  refresh();
  await eventually(() => fs.rmdirSync(project));
  fs.mkdirSync(project);
  assert.ok(isRunning(enginePid()));
});

test('a killed engine costs no frame, and its folder is cleared away', async () => {
  const [[folder], killed] = [address(), enginePid()];
  process.kill(killed);
  await ends(killed);
  assert.match(refresh(), /Opus 5\.6/);
  assert.notEqual(enginePid(), killed);
  assert.equal(fs.existsSync(folder), false);
});

test('with no engine, one frame is drawn and nothing stays', async () => {
  const pid = Number(/pid (\d+)/.exec(refresh({ STATUSLINE_ENGINE: 'off' }))[1]);
  assert.notEqual(pid, enginePid());
  await ends(pid);
});

test('a variable is found in any letter case', async () => {
  configure('probe(({ env }) => [env.PATH === process.env.path, env.WORD, process.env.WORD])');
  await shows(/true,zoë,zoë/, { Word: 'zoë' });
});

test('a command gets the input, and its output is shown', async () => {
  write(join(project, 'folder.js'), `console.log('in', JSON.parse(require('fs').readFileSync(0)).cwd)`);
  configure(`command({ command: 'node folder.js' })`);
  await shows(/in .*작업/);
});

test('a command runs in Git Bash where there is one', async () => {
  // Node stands in for it, and prints its flags before it can act on them.
  const bash = join(project, 'Git', 'bin', 'bash.exe');
  const preload = `if (process.execArgv[0] === '-c') { require('fs').writeSync(1, process.execPath); process.exit() }`;
  write(join(project, 'Git', 'cmd', 'git.exe'), '');
  fs.copyFileSync(process.execPath, write(bash, ''));
  configure(`command({ command: 'echo $HOME' })`);
  await shows(/Git\\bin\\bash\.exe/, {
    Path: `${Path};${join(project, 'Git', 'cmd')}`,
    NODE_OPTIONS: `--require ${JSON.stringify(write(join(project, 'bash.cjs'), preload))}`,
  });
});

test("a repository's own node.exe is run by neither exec nor doctor", async () => {
  fs.copyFileSync(join(system, 'hostname.exe'), join(project, 'node.exe'));
  write(join(project, 'node.cmd'), '@echo ran>ran');
  try {
    configure(`probe(async ({ exec }) => (await exec('node', ['-p', '"real " + 6 * 7'])).stdout.trim())`);
    await shows(/real 42/);
    assert.match(statusline('doctor'), /real 42/);
    assert.equal(fs.existsSync(join(project, 'ran')), false);
  } finally {
    for (const name of ['node.exe', 'node.cmd']) fs.unlinkSync(join(project, name));
  }
});

test('a program that outlasts its load is killed', async (context) => {
  write(
    join(project, 'hang.js'),
    `const { pid } = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], { detached: true });
    require('fs').writeFileSync('pids', JSON.stringify([process.pid, pid]));`,
  );
  configure(`probe(async ({ exec, cache }) => cache('once', { ttlMs: 600_000 }, async () => {
    void exec('node', ['hang.js']);
    while (!require('node:fs').existsSync('pids')) await new Promise((resolve) => setTimeout(resolve, 200));
    return 'left';
  }))`);
  await shows(/left/);
  const [child, grandchild] = JSON.parse(fs.readFileSync(join(project, 'pids'), 'utf8'));
  context.after(() => isRunning(grandchild) && process.kill(grandchild));
  await ends(child);
  await context.test('with its children', { skip: isWine && "Wine 8's taskkill has no /t" }, () =>
    ends(grandchild),
  );
});

test('a Node that is too old, or a copy that is gone, is named in the line', () => {
  const old = `Object.defineProperty(process.versions, 'node', { value: '16.20.2' })`;
  assert.match(node(['--require', write(join(project, 'old.cjs'), old), entry()]), /needs Node 20 or later/);
  const moved = write(join(project, 'statusline.cjs'), fs.readFileSync(entry(), 'utf8'));
  assert.match(node([moved]), /install it again/);
});

test('a package is added without its scripts, and removed', async () => {
  const scripts = { prepare: "node -e \"fs.writeFileSync('ran', '')\"" };
  // With a dependency that is not installed, the folder is packed. Wine cannot link one.
  const needs = { dependencies: { absent: '1' }, optionalDependencies: { absent: '1' } };
  write(join(project, 'moon', 'package.json'), { name: 'moon', version: '1.0.0', scripts, ...needs });
  write(
    join(project, 'moon', 'index.js'),
    `module.exports = require('statusline-kit').defineSegment({ name: 'moon', render: () => 'waning' })`,
  );
  statusline('add', './moon');
  configure(`require('moon')()`);
  await shows(/waning/);
  assert.equal(fs.existsSync(join(project, 'moon', 'ran')), false);
  configure('');
  statusline('remove', 'moon');
});

test('uninstall waits for a reader of the settings, and leaves no engine', async () => {
  refresh();
  const [[folder], pid] = [address(), enginePid()];
  const reader = fs.openSync(settings);
  const uninstall = spawn(process.execPath, [BIN, 'uninstall'], { env, stdio: 'ignore' });
  const ended = once(uninstall, 'exit');
  await eventually(() => assert.ok(fs.readdirSync(dirname(settings)).some((name) => name.endsWith('.tmp'))));
  fs.closeSync(reader);
  assert.deepEqual(await ended, [0, null]);
  assert.equal(savedCommand(), 'echo earlier');
  await ends(pid);
  assert.deepEqual(fs.existsSync(engines) ? fs.readdirSync(engines) : [], []);
  assert.deepEqual([folder, join(state, 'install.json')].filter(fs.existsSync), []);
});
