import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listEngines } from '@statusline-kit/engine';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { BIN, isPosix, isRunning, PATIENT, sandbox } from './sandbox';

const isLinux = process.platform === 'linux';

test.runIf(isLinux)(
  'a config of the model alone reads only the latest turn, and keeps no history',
  async () => {
    const box = sandbox();
    box.write('home/statusline.config.json', { lines: [['model']] });
    const session = transcript({ startAt: Date.now() - 3_600_000 });
    for (let turn = 0; turn < 100; turn++)
      session
        .prompt()
        .call('Read')
        .wait(20_000)
        .result({ text: 'x'.repeat(400_000) })
        .text()
        .end();
    writeFileSync(box.transcript, String(session.prompt()));
    const stateNow = async () => {
      await box.frame();
      return JSON.parse((await box.run(['sessions', '--json'])).stdout)[0]?.state;
    };
    // An abandoned turn, and then one that has just begun.
    await expect.poll(stateNow, PATIENT).toBe('idle');
    appendFileSync(box.transcript, String(transcript({ startAt: Date.now() }).prompt()));
    await expect.poll(stateNow, PATIENT).toBe('working');
    const [{ pid }] = await listEngines(box.state);
    // Its own code and its child's, which compiled the config, count too.
    expect(Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))[1])).toBeLessThan(12e6);
    expect(existsSync(join(box.state, 'data', 'eta'))).toBe(false);
  },
);

test("another machine's engine for the same window is left alone", async () => {
  const box = sandbox();
  const address = '/nowhere/statusline-engine-a\n/nowhere/socket\n4194300\n4194300\n';
  const theirs = box.write(join(box.state, 'engines', 'session-session-1.0ther'), address);
  await box.frame();
  const [{ pid }] = await listEngines(box.state);
  // An engine clears away dead ones once, and this one is here to show when it has.
  const dead = box.write(join(box.state, 'engines', 'session-dead'), address);
  await expect.poll(() => existsSync(dead), PATIENT).toBe(false);
  await box.frame();
  expect((await listEngines(box.state)).map((engine) => engine.pid)).toEqual([pid]);
  await box.run(['stop']);
  expect(readFileSync(theirs, 'utf8')).toBe(address);
});

test('a relative profile is one folder, wherever Claude moves', async () => {
  const box = sandbox();
  const sub = join(box.project, 'sub');
  mkdirSync(sub);
  const env = { CLAUDE_CONFIG_DIR: '.profile' };
  const state = join(box.project, '.profile', 'statusline');
  try {
    await box.frame({ env });
    await box.frame({ env, cwd: sub, input: { workspace: { current_dir: sub, project_dir: box.project } } });
    expect([readdirSync(sub), (await listEngines(state)).length]).toEqual([[], 1]);
  } finally {
    await box.run(['stop'], { env });
  }
});

test.runIf(isPosix)(
  'where files can be made but not written, one engine draws the frame and leaves no address',
  async () => {
    const box = sandbox();
    const { ended } = box.start(
      'sh',
      ['-c', `trap '' XFSZ; ulimit -f 0; exec "$0" "$1"`, process.execPath, BIN],
      { stdin: box.input() },
    );
    expect((await ended).stdout).toContain('Opus 5.6');
    expect(readdirSync(join(box.state, 'engines'))).toEqual([]);
  },
);

test.runIf(isPosix)('engines that die as they start leave no folder', async () => {
  const box = sandbox();
  const temporary = join(box.root, 't');
  mkdirSync(temporary);
  const dies = `if (process.argv[1].endsWith('engine.cjs')) require('net').Server.prototype.listen = () => process.reallyExit(1);`;
  const env = { TMPDIR: temporary, NODE_OPTIONS: `--require ${box.write('dies.cjs', dies)}` };
  expect((await box.frame({ env })).lines.join()).toContain('Opus 5.6');
  expect(readdirSync(temporary)).toEqual([]);
});

test.runIf(isPosix)("a command's background job ends with its engine, even one that is killed", async () => {
  const box = sandbox();
  box.write('home/statusline.config.json', {
    budgetMs: 5000,
    lines: [[{ use: 'command', command: 'sleep 40 >/dev/null 2>&1 & echo $!' }]],
  });
  const job = Number((await box.frame()).segments[0].text);
  expect(isRunning(job)).toBe(true);
  process.kill((await listEngines(box.state))[0].pid, 'SIGKILL');
  await box.run(['stop']);
  await expect.poll(() => isRunning(job)).toBe(false);
});

test.runIf(
  isLinux &&
    spawnSync('unshare', ['-rm', 'true']).status === 0 &&
    existsSync('/usr/share/zoneinfo/Asia/Seoul'),
)("a live engine takes up the system's new time zone", async () => {
  const box = sandbox();
  box.write(
    'home/statusline.config.mjs',
    `import { defineSegment } from 'statusline-kit';
       export default { lines: [[defineSegment({ name: 'hour', render: () => 'hour ' + new Date(0).getHours() })()]] };`,
  );
  // In a mount namespace of its own, with an /etc that holds only the zone.
  const script = `mount -t tmpfs none /etc && ln -s /usr/share/zoneinfo/UTC /etc/localtime || exit
      draw() { echo "$2" | "$0" "$1"; }
      draw "$@"; ln -sf /usr/share/zoneinfo/Asia/Seoul /etc/localtime
      for second in $(seq 40); do draw "$@" | grep 'hour 9' && break; sleep 1; done`;
  const { ended } = box.start('unshare', [
    '-rm',
    'sh',
    '-c',
    script,
    process.execPath,
    BIN,
    box.input().trim(),
  ]);
  expect((await ended).stdout).toBe('hour 0\nhour 9\n');
});
