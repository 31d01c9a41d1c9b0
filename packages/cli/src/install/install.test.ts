import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { openFiles } from '@statusline-kit/core/internal';
import { keptCommand } from '@statusline-kit/engine';
import { DEFAULT_HOST } from '@statusline-kit/hosts';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { install as installFor } from './install';
import { readRecord } from './record';
import { uninstall as uninstallFor } from './uninstall';

const install = (root, env, keep) => installFor(root, DEFAULT_HOST, env, keep);
const uninstall = (env) => uninstallFor(DEFAULT_HOST, env);
const posixTest = test.skipIf(process.platform === 'win32');
const THEIRS =
  '{\n  "hooks": {"Stop": []},\n  "statusLine": { "type": "command", "command": "old", "padding": 2 }\n}\n';

let home: string, state: string, file: string, source: string;
let env: { HOME: string };

function write(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
}

/** A package laid out like ours, whose command prints `output`. */
function makePackage(output) {
  const root = join(home, 'source', output);
  write(join(root, 'package.json'), '{ "name": "statusline-kit" }');
  write(join(root, 'dist/statusline.cjs'), `console.log('${output}')`);
  for (const name of ['server.cjs', 'launcher.sh']) write(join(root, 'dist', name), '');
  for (const part of ['package.json', 'LICENSE.md', 'lib/main.js']) {
    write(join(root, 'node_modules/esbuild', part), '{}');
  }
  write(join(root, `node_modules/@esbuild/${process.platform}-${process.arch}/package.json`), '{}');
  return root;
}

const text = () => fs.readFileSync(file, 'utf8');
const statusLine = () => JSON.parse(text()).statusLine;
const setCommand = (command) => write(file, JSON.stringify({ statusLine: { type: 'command', command } }));
const kept = () => keptCommand(join(state, 'install.json'), openFiles());
const runEntry = () => String(execFileSync(process.execPath, [join(state, 'statusline.cjs')])).trim();

beforeEach(() => {
  home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'install ')));
  env = { HOME: home };
  state = join(home, '.claude', 'statusline');
  file = join(home, '.claude', 'settings.json');
  source = makePackage('one');
});
afterEach(() => fs.rmSync(home, { recursive: true }));

posixTest.each([
  ['emptied', () => ''],
  ['halved', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['zeroed', (bytes) => Buffer.alloc(bytes.length)],
  ['garbled', (bytes) => bytes.reverse()],
])('when the launcher is %s, install repairs it and uninstall brings back the real line', (_, damage) => {
  fs.copyFileSync(
    new URL('../../../engine/src/client/launcher.sh', import.meta.url),
    join(source, 'dist/launcher.sh'),
  );
  write(file, THEIRS);
  install(source, env, null);
  const launcher = join(state, 'statusline.sh');
  write(launcher, damage(fs.readFileSync(launcher)));
  install(source, env, null);
  expect(String(execFileSync('sh', ['-c', statusLine().command], { input: '' }))).toBe('one\n');
  uninstall(env);
  expect(text()).toBe(THEIRS);
});

test('a record that names our own command as the previous one gives way to the backups', () => {
  write(file, THEIRS);
  install(source, env, null);
  write(
    join(state, 'install.json'),
    JSON.stringify({
      ...readRecord(join(state, 'install.json')).record,
      previous: JSON.stringify(statusLine()),
    }),
  );
  uninstall(env);
  expect(text()).toBe(THEIRS);
});

test("a script of the user's where our folder belongs is kept, with a message", () => {
  const HOME = join(home, 'statusline', 'ada');
  const script = join(HOME, '.claude', 'statusline');
  write(script, 'echo mine');
  expect(() => install(source, { HOME }, null)).toThrow(`${script} is a file`);
  expect(fs.readFileSync(script, 'utf8')).toBe('echo mine');
});

describe('settings', () => {
  test('install keeps the padding, sets the timer, and backs the file up', () => {
    write(file, THEIRS);
    const { backup } = install(source, env, null);
    expect(statusLine()).toMatchObject({ type: 'command', padding: 2, refreshInterval: 1 });
    expect(fs.readFileSync(backup, 'utf8')).toBe(THEIRS);
  });

  test.each([
    [5, 5],
    [0.5, 1],
    ['5', 1],
  ])('a refreshInterval of %j that the user set is %j after another install', (set, after) => {
    install(source, env, null);
    write(file, JSON.stringify({ statusLine: { ...statusLine(), refreshInterval: set } }));
    install(makePackage('two'), env, null);
    expect(statusLine().refreshInterval).toBe(after);
  });

  test("another status line's refreshInterval is not taken over", () => {
    write(file, JSON.stringify({ statusLine: { type: 'command', command: 'old', refreshInterval: 30 } }));
    install(source, env, null);
    expect(statusLine().refreshInterval).toBe(1);
  });

  test('after two installs and another edit, uninstall brings the first line back and keeps the edit', () => {
    const edit = (settings) => settings.replace('{\n', '{\n  "model": "opus",\n');
    write(file, THEIRS);
    install(source, env, null);
    install(makePackage('two'), env, null);
    write(file, edit(text()));
    uninstall(env);
    expect(text()).toBe(edit(THEIRS));
  });

  test('uninstall leaves a status line that the user has set since', () => {
    install(source, env, null);
    setCommand('newer');
    expect(uninstall(env)).toMatchObject({ wasInstalled: false, command: 'newer' });
    expect(statusLine().command).toBe('newer');
  });

  test.each([
    ['{ "a": ', /settings\.json: it is not valid JSON/],
    [Buffer.from('{ "name": "José" }', 'latin1'), /not saved as UTF-8/],
  ])('settings that cannot be read are refused, and nothing is written', (content, cause) => {
    write(file, content);
    expect(() => install(source, env, null)).toThrow(cause);
    expect(fs.readdirSync(dirname(file))).toEqual(['settings.json']);
  });

  test('without a backup nothing is installed', () => {
    write(file, THEIRS);
    write(join(state, 'backups'), '');
    expect(() => install(source, env, null)).toThrow(/Cannot back up/);
    expect([text(), fs.readdirSync(state)]).toEqual([THEIRS, ['backups']]);
  });

  posixTest.each([0o600, 0o664])('a link into a dotfiles folder survives, with its mode', (mode) => {
    const target = join(home, 'dotfiles', 'claude.json');
    write(target, THEIRS);
    fs.chmodSync(target, mode);
    fs.mkdirSync(dirname(file));
    fs.symlinkSync(target, file);
    install(source, env, null);
    expect([fs.readlinkSync(file), fs.statSync(target).mode & 0o777]).toEqual([target, mode]);
    expect(statusLine().refreshInterval).toBe(1);
  });

  test('a hard link survives', () => {
    write(file, THEIRS);
    fs.linkSync(file, join(home, 'twin.json'));
    install(source, env, null);
    expect(fs.readFileSync(join(home, 'twin.json'), 'utf8')).toContain('refreshInterval');
  });

  test('a second profile gets everything, and the first nothing', () => {
    install(source, { ...env, CLAUDE_CONFIG_DIR: join(home, 'work') }, null);
    expect(fs.readdirSync(join(home, 'work'))).toEqual(['settings.json', 'statusline']);
    expect(fs.existsSync(join(home, '.claude'))).toBe(false);
  });
});

describe('the installed copy', () => {
  test('an upgrade switches the entry, and removes old copies only once no run can be using them', () => {
    const first = install(source, env, null).build;
    const command = statusLine().command;
    const longAgo = (build) => fs.utimesSync(join(state, 'app', build), 1, 1);
    longAgo(first);
    const second = install(makePackage('two'), env, null).build;
    expect([runEntry(), statusLine().command]).toEqual(['two', command]);
    expect(fs.readdirSync(join(state, 'app'))).toContain(first);
    longAgo(first);
    install(makePackage('two'), env, null);
    expect(fs.readdirSync(join(state, 'app'))).toEqual([second]);
  });

  test('installing again mends a damaged copy', () => {
    const { build } = install(source, env, null);
    write(join(state, 'app', build, 'dist/statusline.cjs'), '');
    install(source, env, null);
    expect(runEntry()).toBe('one');
  });

  posixTest("another status line's script of the same name is left alone, and can be kept", () => {
    write(join(state, 'statusline.sh'), 'echo theirs');
    setCommand('~/.claude/statusline/statusline.sh');
    install(source, env, true);
    expect(fs.readFileSync(join(state, 'statusline.sh'), 'utf8')).toBe('echo theirs');
    expect(statusLine().command).toContain('statusline-kit.sh');
    expect(kept()).toBe('~/.claude/statusline/statusline.sh');
  });
});

describe("what is the user's own", () => {
  posixTest.each([
    'npx -y ccusage statusline',
    'my-line --like statusline-kit',
    'npx statusline-kit-extras',
    'sh ~/.claude/statusline/statusline.sh.mine',
    'sh ~/my-statusline.sh',
    'bash /opt/statusline/statusline.sh',
    'sh ~/.claude/statusline/statusline.sh | sed s/a/b/',
    'date; statusline',
    'echo "$(statusline) and mine"',
  ])('%s is not taken for ours', (command) => {
    install(source, env, null);
    fs.mkdirSync(join(home, 'bin'));
    fs.symlinkSync(join(source, 'dist/statusline.cjs'), join(home, 'bin/statusline'));
    fs.copyFileSync(join(state, 'statusline.sh'), join(home, 'my-statusline.sh'));
    const withPath = { ...env, PATH: join(home, 'bin') };
    setCommand(command);
    expect(uninstall(withPath)).toMatchObject({ wasInstalled: false, command });
    expect(install(source, withPath, null).previousCommand).toBe(command);
    uninstall(withPath);
    expect(statusLine().command).toBe(command);
  });

  test('files with names like ours stay as they are', () => {
    const theirs = ['statusline.cjs', 'statusline-kit.cjs', 'app/0.1.0-0123456789-my-copy/file'];
    for (const name of theirs) write(join(state, name), 'theirs');
    fs.utimesSync(dirname(join(state, theirs[2])), 1, 1);
    for (const output of ['one', 'two']) install(makePackage(output), env, null);
    for (const name of theirs) expect(fs.readFileSync(join(state, name), 'utf8')).toBe('theirs');
    expect(String(execFileSync(process.execPath, [join(state, 'statusline-kit2.cjs')]))).toBe('two\n');
  });
});

describe('the install record', () => {
  test('one that version 0.1.0 wrote opens whole, and lasts through an upgrade', () => {
    const release = (name) =>
      fs.readFileSync(new URL(`fixtures/release-0.1.0/${name}`, import.meta.url), 'utf8');
    write(file, release('settings.json'));
    write(join(state, 'install.json'), release('install.json'));
    expect(readRecord(join(state, 'install.json')).record).toEqual(JSON.parse(release('install.json')));
    expect(install(source, env, null)).toMatchObject({ replaced: '0.1.0-c827fbad76', damagedRecord: null });
    expect(kept()).toBe('echo before');
    uninstall(env);
    expect(text()).toContain('{ "type": "command", "command": "echo before", "padding": 2 }');
  });

  test('one of a newer format stops both commands', () => {
    install(source, env, null);
    write(join(state, 'install.json'), '{ "format": 2 }');
    expect(() => install(source, env, null)).toThrow(/newer statusline-kit/);
    expect(() => uninstall(env)).toThrow(/newer statusline-kit/);
  });

  test('a damaged one is saved, and the previous line is recovered from the backups', () => {
    write(file, THEIRS);
    install(source, env, null);
    write(join(state, 'install.json'), 'garbage');
    expect(fs.readFileSync(install(source, env, null).damagedRecord, 'utf8')).toBe('garbage');
    uninstall(env);
    expect(text()).toBe(THEIRS);
  });
});

describe('--keep', () => {
  test('it can come after a plain install, lasts through upgrades, and ends with --no-keep', () => {
    write(file, THEIRS);
    const keptAfter = (keep) => install(source, env, keep) && kept();
    expect([null, true, null, false].map(keptAfter)).toEqual([null, 'old', 'old', null]);
  });

  test('our own command is never kept, however it was written', () => {
    install(source, env, null);
    const saved = statusLine().command;
    for (const command of [
      saved,
      'npx -y statusline-kit@latest',
      `node "${join(source, 'dist/statusline.cjs')}"`,
    ]) {
      setCommand(command);
      install(source, env, true);
      expect(kept()).toBeNull();
    }
  });

  test('a pipeline that runs our command is refused', () => {
    install(source, env, null);
    setCommand(`stdbuf -o0 ${statusLine().command} | cat`);
    expect(() => install(source, env, true)).toThrow(/runs statusline-kit itself/);
  });

  test('a script that runs our command is refused', () => {
    install(source, env, null);
    write(join(home, 'wrapper.sh'), `#!/bin/sh\n${statusLine().command} | cat\n`);
    setCommand('sh ~/wrapper.sh');
    expect(() => install(source, env, true)).toThrow(/runs statusline-kit itself/);
  });
});
