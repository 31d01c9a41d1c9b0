import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { listEngines } from '@statusline-kit/engine';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, isPosix, PATIENT, sandbox } from './sandbox';
import { openWindow } from './windows';

const hasTmux = spawnSync('tmux', ['-V']).status === 0;
const PROMPT = { waitingFor: 'permission prompt' };

function profile(lines = [['model']]) {
  const box = sandbox();
  box.write('home/statusline.config.json', { lines });
  const list = async () => JSON.parse((await box.run(['sessions', '--json'])).stdout);
  const expectList = (windows) => expect.poll(list, PATIENT).toMatchObject(windows);
  return { ...box, list, expectList };
}

test('lists each window with its figures, those that wait first, whatever the config shows', async () => {
  const box = profile();
  box.git('init', '--initial-branch', 'fix/login');
  const context_window = {
    context_window_size: 200_000,
    used_percentage: 24,
    current_usage: { input_tokens: 48_000 },
  };
  const [fresh, done, working, waiting] = ['fresh', 'done', 'working', 'waiting'].map((id) =>
    openWindow(box, id, { fields: { session_name: `The ${id} one`, context_window } }),
  );
  for (const window of [done, working, waiting]) window.work();
  done.finish();
  waiting.status('waiting', { ...PROMPT, statusUpdatedAt: waiting.startedAt + 5 });
  for (const window of [fresh, done, working, waiting]) await window.refresh();

  await box.expectList([
    { id: 'waiting', state: 'waiting', ...PROMPT, since: waiting.startedAt + 5 },
    { id: 'working', state: 'working', since: working.startedAt, remainingS: expect.any(Number) },
    { id: 'done', state: 'done', progress: 1 },
    { id: 'fresh', state: 'idle', progress: null },
  ]);
  expect((await box.list())[1]).toEqual({
    id: 'working',
    host: 'claude',
    pid: expect.any(Number),
    pane: null,
    where: null,
    detail: null,
    name: 'The working one',
    cwd: box.project,
    branch: 'fix/login',
    state: 'working',
    waitingFor: null,
    since: working.startedAt,
    progress: expect.any(Number),
    remainingS: expect.any(Number),
    usd: 0.42,
    contextPercent: 24,
  });
  const [, first] = (await box.run(['sessions'])).stdout.split('\n');
  expect(first).toMatch(/^The waiting one +project +fix\/login +waiting: Bash: npm test .*\$0\.42 +24%$/);
});

test('follows a window that is not refreshed, and runs none of its segments for that', async () => {
  const box = profile([[{ use: 'command', command: 'echo run >> runs', ttlMs: 0 }]]);
  box.git('init', '--initial-branch', 'main');
  const window = openWindow(box, 'a');
  await window.refresh();
  await box.expectList([{ state: 'idle', branch: 'main' }]);
  window.work();
  await box.expectList([{ state: 'working', progress: expect.any(Number) }]);
  window.status('waiting', PROMPT);
  await box.expectList([{ state: 'waiting', ...PROMPT }]);
  window.finish();
  await box.expectList([{ state: 'done', waitingFor: null, progress: 1 }]);
  box.git('checkout', '-b', 'next');
  await box.expectList([{ branch: 'next' }]);
  expect(readFileSync(join(box.project, 'runs'), 'utf8').trim()).toBe('run');
});

test('counts a window as working until its background agents have reported', async () => {
  const box = profile();
  const window = openWindow(box, 'a');
  window.add((session) =>
    session.prompt().call('Agent').result({ backgroundId: 'x' }).text().end({ backgroundAgents: 1 }),
  );
  await window.refresh();
  await box.expectList([{ state: 'working', since: window.startedAt, remainingS: expect.any(Number) }]);
  window.add((session) => session.notify('x').text().end());
  await box.expectList([{ state: 'done' }]);
});

test('keeps a window whose engine was killed, and drops one whose host was', async () => {
  const box = profile();
  const window = openWindow(box, 'a');
  window.work();
  await window.refresh();
  await box.expectList([{ state: 'working' }]);
  process.kill((await listEngines(box.state))[0].pid, 'SIGKILL');
  window.status('waiting', PROMPT);
  expect(await box.list()).toMatchObject([{ state: 'waiting', ...PROMPT }]);
  await window.close();
  expect(await box.list()).toEqual([]);

  await openWindow(box, 'b').refresh();
  await box.expectList([{ id: 'b' }]);
  expect(readdirSync(join(box.state, 'windows'))).toHaveLength(1);
  await box.run(['stop']);
});

test('has one row for a window that is cleared, and none for a frame that is not of a window', async () => {
  const box = profile();
  const window = openWindow(box, 'a');
  await box.settledFrame();
  await box.frame({ input: { session_id: 'doctor' } });
  await box.frame({ input: { session_id: 'replay' }, args: ['--now', '1000000'] });
  await window.refresh();
  await box.expectList([{ id: 'a' }]);
  await window.refresh({ session_id: 'cleared' });
  await box.expectList([{ id: 'cleared' }]);
});

test.runIf(isPosix)('shares no prompt, and with its owner alone', async () => {
  const box = profile();
  const window = openWindow(box, 'a');
  window.work();
  window.finish();
  await window.refresh();
  await box.expectList([{ state: 'done' }]);
  const folder = join(box.state, 'windows');
  const file = join(folder, readdirSync(folder)[0]);
  const { mode } = statSync(file);
  expect([statSync(folder).mode & 0o777, mode & 0o777]).toEqual([0o700, 0o600]);
  expect(readFileSync(file, 'utf8')).not.toMatch(/private|npm test/);
  await window.close();
  await expect.poll(() => existsSync(file), PATIENT).toBe(false);
});

test('shows the other windows in the line, and the newest plan limits that any has seen', async () => {
  const box = profile();
  box.write('other/statusline.config.json', {
    lines: [['sessions', { use: 'limits', cells: 0, reset: 'none' }]],
  });
  const resets_at = Math.round(Date.now() / 1000) + 600;
  const plan = (used_percentage) => ({ five_hour: { used_percentage, resets_at } });
  const workspace = { project_dir: join(box.root, 'other') };
  const viewer = openWindow(box, 'viewer', { fields: { workspace, rate_limits: plan(10) } });
  const texts = async () => (await viewer.refresh()).segments.map(({ text }) => text);
  viewer.work();
  expect(await texts()).toEqual(['', '5h 10%']);

  const other = openWindow(box, 'other', { fields: { session_name: 'Fix it', rate_limits: plan(35) } });
  other.status('waiting', PROMPT);
  await other.refresh();
  await expect.poll(texts, PATIENT).toEqual(['1 waiting (Fix it)', '5h 35%']);
});

test('--watch prints the list again when it changes', async () => {
  const box = profile();
  const { child } = box.start(process.execPath, [BIN, 'sessions', '--watch', '--tmux']);
  onTestFinished(() => void child.kill());
  let printed = '';
  child.stdout?.on('data', (text) => {
    printed += text;
  });
  await expect.poll(() => printed, PATIENT).toBe('\n');
  const window = openWindow(box, 'a');
  window.work();
  await window.refresh();
  await expect.poll(() => printed, PATIENT).toBe('\n1 working\n');
});

test("the list is in the config's language, and the record has the line's time left for the plugin", async () => {
  const box = profile();
  box.write('home/statusline.config.json', { locale: 'ja', lines: [['eta']] });
  expect((await box.run(['sessions'])).stdout).toContain('ウィンドウはありません');
  const window = openWindow(box, 'a');
  window.work();
  const [line] = (await window.refresh()).lines;
  await box.expectList([{ state: 'working' }]);
  expect((await box.run(['sessions'])).stdout).toMatch(/^名前 .*\n.*作業中 +- +1分/);
  expect((await box.run(['sessions', '--tmux'])).stdout).toBe('作業中 1\n');
  const [file] = readdirSync(join(box.state, 'windows'));
  const { timeLeft } = JSON.parse(readFileSync(join(box.state, 'windows', file), 'utf8').split('\n')[0]);
  expect([timeLeft, line]).toEqual([expect.stringMatching(/^残り/), expect.stringContaining(timeLeft)]);
});

test('says so when no window is open, and refuses flags that do not go together', async () => {
  const box = profile();
  expect(await box.run(['sessions'])).toMatchObject({ code: 0, stdout: 'No window is open.\n' });
  expect(await box.run(['sessions', '--json', '--tmux'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cannot be used with'),
  });
});

test.runIf(hasTmux)("a name stays text in tmux's status bar", async () => {
  const box = profile();
  const window = openWindow(box, 'a');
  window.status('waiting', PROMPT);
  const env = { ...box.env, LANG: 'C.UTF-8' };
  const argv = (server) => ['-u', '-f', '/dev/null', '-S', join(box.root, server)];
  const tmux = (server, ...args) =>
    execFileSync('tmux', [...argv(server), ...args], { env, cwd: box.project, encoding: 'utf8' });
  // Only a client draws a status bar, so one server shows the other in its pane.
  tmux('inner', 'new-session', '-d', 'cat');
  onTestFinished(() => void tmux('inner', 'kill-server'));
  tmux('inner', 'set', '-g', 'status-interval', '1', ';', 'set', '-g', 'status-right-length', '60');
  tmux('inner', 'set', '-g', 'status-right', `#('${process.execPath}' '${BIN}' sessions --tmux)`);
  tmux(
    'outer',
    'new-session',
    '-d',
    '-x',
    '120',
    '-y',
    '5',
    'env',
    '-u',
    'TMUX',
    'tmux',
    ...argv('inner'),
    'attach',
  );
  onTestFinished(() => void spawnSync('tmux', [...argv('outer'), 'kill-server']));

  for (const name of ['#(touch ran) #{pid}', '#[fg=red]a ##[b] #', '%H 100% %% #S ## #,']) {
    await window.refresh({ session_name: name });
    await expect.poll(() => tmux('outer', 'capture-pane', '-p'), PATIENT).toContain(`1 waiting (${name})`);
  }
  expect(existsSync(join(box.project, 'ran'))).toBe(false);
});
