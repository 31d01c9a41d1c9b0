import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BIN, isPosix, PATIENT, sandbox } from './sandbox';
import { KEYS, openTerminal } from './terminal';
import { openWindow } from './windows';

const has = (program) => spawnSync(program, ['-V']).status === 0;
const PROMPT = { waitingFor: 'permission prompt' };

function profile(config = {}) {
  const box = sandbox();
  box.write('home/statusline.config.json', { lines: [['model']], ...config });
  const list = async () => JSON.parse((await box.run(['sessions', '--json'])).stdout);
  return {
    ...box,
    jump: (...args) => box.run(['sessions', '--jump', ...args]),
    expectList: (windows) => expect.poll(list, PATIENT).toMatchObject(windows),
    terminal: (program, args) =>
      openTerminal(args, { program, cwd: box.project, env: { ...box.env, LANG: 'C.UTF-8' } }),
  };
}

/** A server of its own: session `one` has the panes %0, and %1 and %2 in a second window, and session `two` has %3. */
function tmuxServer(box) {
  const socket = join(box.root, 'a,b');
  const argv = ['-u', '-f', '/dev/null', '-S', socket];
  const tmux = (...args) =>
    execFileSync('tmux', [...argv, ...args], { env: box.env, cwd: box.project, encoding: 'utf8' }).trim();
  tmux('new-session', '-d', '-s', 'one', 'cat');
  onTestFinished(() => void tmux('kill-server'));
  tmux(
    'new-window',
    '-d',
    'cat',
    ';',
    'split-window',
    '-d',
    '-t',
    '%1',
    'cat',
    ';',
    'new-session',
    '-d',
    '-s',
    'two',
    'cat',
  );
  return {
    tmux,
    envOf: (pane) => ({ TMUX: `${socket},1,0`, TMUX_PANE: pane }),
    shown: () => tmux('list-clients', '-F', '#{pane_id}'),
    async attach() {
      const client = box.terminal('tmux', [...argv, 'attach', '-t', 'one']);
      await client.sees('[one]');
      return client;
    },
  };
}

test('a window that cannot be gone to says where it is', async () => {
  const box = profile();
  expect(await box.jump()).toMatchObject({ code: 1, stdout: 'No window is open.\n' });
  const [plain, background] = [openWindow(box, 'ab'), openWindow(box, 'ac')];
  await plain.refresh({}, { TERM_PROGRAM: 'ghostty' });
  background.status('idle', { kind: 'bg', jobId: '5186ed72' });
  await background.refresh({}, { TMUX_PANE: '%1' });
  await box.expectList([{ host: 'claude', pane: null }, { pane: null }]);
  expect(await box.jump('AB')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`in ghostty, working in ${box.project}`),
  });
  expect(await box.jump('ac')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('claude attach 5186ed72'),
  });
  expect((await box.jump('a')).stdout).toContain('the start of 2 session ids');
  expect((await box.jump('z')).stdout).toContain('No open window has the session "z"');
});

test('a failed job is listed after the waiting ones, and what they wait for is never stored', async () => {
  const box = profile();
  const [failing, waiting, stopped] = ['f', 'w', 's'].map((id) => openWindow(box, id));
  for (const window of [failing, waiting, stopped]) window.work();
  failing.add((session) => session.result().fail());
  stopped.add((session) => session.interrupt());
  for (const window of [failing, stopped]) window.status('idle');
  waiting.status('waiting', PROMPT);
  for (const window of [failing, waiting, stopped]) await window.refresh();
  await box.expectList([
    { state: 'waiting', detail: 'Bash: npm test', pid: waiting.pid },
    { state: 'failed', detail: expect.stringMatching(/^API error/) },
    { state: 'idle', detail: null },
  ]);
  expect((await box.run(['sessions'])).stdout).toMatch(/waiting: Bash: npm test.*\n.*failed: API error/);
  expect((await box.run(['sessions', '--tmux'])).stdout).toContain('1 failed (project)');
  await box.run(['stop']);
  if (isPosix) expect(spawnSync('grep', ['-r', 'npm test', box.state]).status).toBe(1);
});

describe.runIf(has('tmux'))('in tmux', () => {
  async function threeWindows(box, server) {
    const windows = ['a', 'b', 'c'].map((id) => openWindow(box, id));
    const [working, waiting, idle] = windows;
    for (const window of [working, waiting]) window.work();
    waiting.status('waiting', { ...PROMPT, tmux: 'one:@1.%2' });
    await working.refresh({}, server.envOf('%0'));
    await waiting.refresh({}, { ...server.envOf('%2'), TMUX_PANE: undefined });
    await idle.refresh({}, server.envOf('%3'));
    await box.expectList([{ pane: '%2', where: 'tmux %2' }, { pane: '%0' }, { pane: '%3' }]);
  }

  test('--jump goes to the window that waits, or to the one named, from outside and from a key', async () => {
    const box = profile();
    const server = tmuxServer(box);
    await threeWindows(box, server);
    expect(await box.jump('a')).toMatchObject({ code: 0, stdout: expect.stringContaining('attach -t %0') });
    const client = await server.attach();
    expect([await box.jump('c'), server.shown()]).toMatchObject([{ code: 0, stdout: '' }, '%3']);
    server.tmux('bind', '-n', 'J', 'run-shell', `'${process.execPath}' '${BIN}' sessions --jump`);
    client.press('J');
    await expect.poll(server.shown, PATIENT).toBe('%2');
    server.tmux('kill-pane', '-t', '%0');
    expect(await box.jump('a')).toMatchObject({ code: 1, stdout: expect.stringContaining('is in tmux %0') });
  });

  test('in --watch, arrows choose, Enter goes there and q quits', async () => {
    const box = profile();
    const server = tmuxServer(box);
    await threeWindows(box, server);
    await server.attach();
    const { sees, press, ended, emulator } = box.terminal(undefined, [BIN, 'sessions', '--watch']);
    await sees(/❯ b .*tmux %2/);
    press(KEYS.down, KEYS.down);
    await sees(/❯ c /);
    press(KEYS.enter);
    await expect.poll(server.shown, PATIENT).toBe('%3');
    press('q');
    expect(await ended).toBe(0);
    await expect.poll(() => emulator.buffer.active.type).toBe('normal');
  });

  test('over SSH a notification shows in tmux and in its terminal, and stays text', async () => {
    const box = profile({ notify: {} });
    const server = tmuxServer(box);
    const client = await server.attach();
    client.resize(160, 24);
    const window = openWindow(box, 'a');
    const command = 'date +%H #(touch ran) #[fg=red]#{pid} \x07;';
    window.add((session) => session.prompt().call('Bash', { command }));
    window.status('waiting', PROMPT);
    await window.refresh({}, { ...server.envOf('%3'), SSH_CONNECTION: '1 2 3 4' });
    const text = `Claude Code: project is waiting for you: permission prompt (Bash: ${command.replace('\x07', '')})`;
    await client.sees(text);
    await expect.poll(client.output, PATIENT).toContain(`\x1b]9;${text}\x07`);
    expect(existsSync(join(box.project, 'ran'))).toBe(false);
  });
});

test.runIf(isPosix)("over SSH and outside tmux, a failure is told in the window's own terminal", async () => {
  const box = profile({ notify: {} });
  const host = box.terminal('cat', []);
  const window = openWindow(box, 'a');
  const env = { CLAUDE_PID: String(host.pid), SSH_CONNECTION: '1 2 3 4' };
  window.work();
  await window.refresh({}, env);
  await box.expectList([{ state: 'working', where: expect.stringMatching(/^ssh (pts|tty)/) }]);
  window.add((session) => session.result().fail());
  await expect.poll(host.output, PATIENT).toContain('\x1b]9;Claude Code: project has failed: API error');
});

test.runIf(has('zellij'))('in Zellij, --jump finds the pane in another tab', async () => {
  const box = profile();
  box.write(
    'home/.config/zellij/config.kdl',
    'show_startup_tips false\nshow_release_notes false\nsession_serialization false\n',
  );
  const layout = box.write('layout.kdl', 'layout {\ntab {\npane\n}\ntab {\npane\npane\npane\n}\n}\n');
  Object.assign(box.env, { ZELLIJ_SOCKET_DIR: join(box.root, 'z'), SHELL: '/bin/sh' });
  const zellij = (...args) => String(spawnSync('zellij', args, { env: box.env }).stdout);
  const client = box.terminal('zellij', ['--session', 'work', '--new-session-with-layout', layout]);
  onTestFinished(() => void zellij('kill-session', 'work'));
  await client.sees('Pane #1');
  await openWindow(box, 'a').refresh({}, { ZELLIJ_SESSION_NAME: 'work', ZELLIJ_PANE_ID: '3' });
  await box.expectList([{ where: 'zellij work 3' }]);
  expect(await box.jump()).toMatchObject({ code: 0, stdout: '' });
  client.press(`echo $ZELLIJ_PANE_ID > '${box.root}/typed'\r`);
  await expect.poll(() => readFileSync(join(box.root, 'typed'), 'utf8'), PATIENT).toBe('3\n');
});
