/** What all the hosts share. Copilot stands for the others, each of which has a file of its own. */
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { listEngines } from '@statusline-kit/engine';
import { expect, test } from 'vitest';
import { inputOf, Log } from '../packages/hosts/src/copilot/fixtures/session';
import { BIN, isPosix, PATIENT, sandbox } from './sandbox';
import { KEYS, openTerminal } from './terminal';

const COPILOT = ['--host', 'copilot'];

function withSession(log = new Log()) {
  const box = sandbox();
  box.write('session/events.jsonl', String(log));
  const stdin = `${JSON.stringify(inputOf({ folder: join(box.root, 'session'), cwd: box.project }))}\n`;
  const json = (path) => JSON.parse(readFileSync(join(box.root, path), 'utf8'));
  const draw = async (env = {}, ...args) =>
    JSON.parse((await box.run([...COPILOT, '--json', ...args], { stdin, env })).stdout);
  return { ...box, stdin, json, draw };
}

test('an unknown host is refused with the nearest name, and letter case does not matter', async () => {
  const box = withSession();
  for (const command of [[], ['install'], ['doctor']])
    expect(await box.run([...command, '--host', 'copliot'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('"copilot"'),
    });
  expect((await box.run(['--host', 'Copilot'], { stdin: box.stdin })).stdout).toContain('20k of 160k');
});

test('a plain install names the agents that it finds, and changes none of them', async () => {
  const box = withSession();
  box.write('home/.copilot/settings.json', {});
  expect((await box.run(['install'])).stdout).toMatch(/install --host copilot +Copilot CLI/);
  expect(box.json('home/.copilot/settings.json')).toEqual({});
  await box.run(['install', ...COPILOT]);
  expect((await box.run(['install'])).stdout).not.toContain('--host copilot');
});

test.runIf(isPosix)('in a terminal, a first install offers them', async () => {
  const box = withSession();
  box.write('home/.copilot/settings.json', {});
  const terminal = openTerminal([BIN, 'install', '--no-link'], {
    cwd: box.project,
    env: { ...box.env, PATH: '' },
  });
  await terminal.sees('Show the line in Copilot CLI too?');
  terminal.press('y', KEYS.enter);
  expect(await terminal.ended).toBe(0);
  expect(box.json('home/.copilot/settings.json').statusLine.command).toMatch(/ --host copilot$/);
});

test('each host gets its own previous line back, even with its record lost', async () => {
  const box = withSession();
  const lineOf = (command) => ({ statusLine: { type: 'command', command } });
  for (const name of ['claude', 'copilot']) box.write(`home/.${name}/settings.json`, lineOf(`${name}-line`));
  await box.run(['install']);
  await box.run(['install', ...COPILOT]);
  box.write(join(box.state, 'install.json'), 'damaged');
  expect((await box.run(['uninstall'])).stdout).toContain('Copilot CLI still has it');
  await box.run(['uninstall', ...COPILOT]);
  for (const name of ['claude', 'copilot'])
    expect(box.json(`home/.${name}/settings.json`)).toEqual(lineOf(`${name}-line`));
});

test.runIf(isPosix)("the saved command needs no Node once the window's engine runs", async () => {
  const box = withSession();
  await box.run(['install', ...COPILOT]);
  const { command } = box.json('home/.copilot/settings.json').statusLine;
  const env = { COPILOT_LOADER_PID: String(process.pid), CLAUDE_PID: '1' };
  const draw = async (more = {}) =>
    (await box.start('sh', ['-c', command], { stdin: box.stdin, env: { ...env, ...more } }).ended).stdout;
  const first = await draw();
  expect((await listEngines(box.state)).map(({ window }) => window)).toEqual([`pid-${process.pid}-copilot`]);
  await expect.poll(() => draw({ NODE_OPTIONS: '--no-such-option' }), PATIENT).toBe(first);
});

test.runIf(process.platform === 'linux')(
  'with no COLUMNS, the engine follows the width of the terminal, and does not hold it',
  async () => {
    const box = withSession();
    const input = box.write('input.json', box.stdin);
    const loop = `while read -r _; do "$0" "$1" --host copilot < "$2" | tail -n 1 | wc -L; done`;
    box.write('home/statusline.config.json', {
      glyphs: 'ascii',
      lines: [[{ use: 'text', text: 'a' }, 'spacer', { use: 'text', text: 'z' }]],
    });
    const terminal = openTerminal(['-c', loop, process.execPath, BIN, input], {
      program: 'sh',
      cwd: box.project,
      env: { ...box.env, COLUMNS: undefined },
    });
    for (const columns of [73, 51]) {
      terminal.resize(columns, 24);
      terminal.press(KEYS.enter);
      await terminal.sees(String(columns));
    }
    const [{ pid }] = await listEngines(box.state);
    // A descriptor can close while they are listed.
    const held = () => readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
    await expect.poll(() => held().filter((target) => /^\/dev\/(pts|tty)/.test(target)), PATIENT).toEqual([]);
  },
);

test("a permission prompt's time is not work, and a host's turns stay out of Claude Code's history", async () => {
  const log = new Log(Date.now() - 900_000).prompt('Publish').call('a', 'bash', { command: 'npm publish' });
  const box = withSession(log.ask('a').wait(300).allow('a').wait(20).result('a', 'ok').reply('Published.'));
  box.write('home/statusline.config.json', { budgetMs: 5000, lines: [['eta']] });
  expect((await box.draw()).segments[0].data).toMatchObject({ state: 'done', elapsedS: 22 });
  const stored = readdirSync(join(box.state, 'data', 'eta'));
  expect(stored.length).toBeGreaterThan(0);
  expect(stored.filter((name) => !name.startsWith('on-copilot-'))).toEqual([]);
});

test("windows of several hosts are listed together, and Claude Code's dollars stay out of the others' lines", async () => {
  const box = withSession();
  box.write('home/statusline.config.json', { budgetMs: 5000, lines: [['model', 'today']] });
  box.write(box.transcript, '');
  await box.frame();
  expect((await box.draw()).segments[1]).toMatchObject({ name: 'today', status: 'empty' });
  const hosts = async () =>
    JSON.parse((await box.run(['sessions', '--json'])).stdout)
      .map(({ host }) => host)
      .sort();
  await expect.poll(hosts, PATIENT).toEqual(['claude', 'copilot']);
});

test('--host may stand before the command, and is refused by one that has no use for it', async () => {
  const box = withSession();
  await box.run([...COPILOT, 'install']);
  expect(readdirSync(join(box.home, '.claude'))).toEqual(['statusline']);
  expect(box.json('home/.copilot/settings.json').statusLine.type).toBe('command');
  expect(await box.run([...COPILOT, 'stop'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('takes no --host'),
  });
});

test('two folders of one host each get their own previous line back', async () => {
  const box = withSession();
  const inHome = (name, command) =>
    box.run([command, ...COPILOT], { env: { COPILOT_HOME: join(box.root, name) } });
  for (const name of ['work', 'own']) {
    box.write(`${name}/settings.json`, { statusLine: { command: `${name}-line` } });
    await inHome(name, 'install');
  }
  expect((await inHome('work', 'uninstall')).stdout).toMatch(/back: work-line.*Another folder/s);
  expect((await inHome('own', 'uninstall')).stdout).toContain('back: own-line');
});

test('a line that was removed by hand no longer counts as installed, once uninstall has looked', async () => {
  const box = withSession();
  await box.run(['install', ...COPILOT]);
  box.write('home/.copilot/settings.json', {});
  await box.run(['uninstall', ...COPILOT]);
  expect((await box.run(['install'])).stdout).toContain('install --host copilot');
});

test.for(['copilot', 'codex', 'qwen'])(
  'a preview for %s fits a tall config into its rows, with the job and the bar',
  async (host) => {
    const box = withSession();
    box.write('home/statusline.config.json', {
      lines: [['model', 'eta'], [{ use: 'context-bar', form: 'band' }], ['clock']],
    });
    const { stdout } = await box.run(['preview', 'background', '--host', host, '--width', '100']);
    expect(stdout).toMatch(/min left.*agents.*░/s);
    expect(stdout.trimEnd().split('\n').slice(3).length).toBeLessThanOrEqual(
      { copilot: 9, codex: 3, qwen: 2 }[host],
    );
  },
);
