import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { BIN, isPosix, sandbox } from './sandbox';

/** A sandbox whose home config has the segment `wild`, then a well-behaved one that waits a moment. */
function withSegment(definition, budgetMs = 1000) {
  const box = sandbox();
  box.write(
    'home/statusline.config.mjs',
    `import { execSync, spawn } from 'node:child_process';
     import fs from 'node:fs';
     import { defineSegment, model } from 'statusline-kit';
     const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
     const node = (script) => '"' + process.execPath + '" -e "' + script + '"';
     const wild = defineSegment({ name: 'wild', render: ({ data }) => String(data), ${definition} });
     const tame = defineSegment({ name: 'tame', load: () => pause(5).then(() => 'tame'), render: ({ data }) => data });
     export default { budgetMs: ${budgetMs}, lines: [[wild(), tame(), model()]] };`,
  );
  return box;
}

const statuses = ({ segments }) => segments.map(({ status }) => status);

function isRunning(pid) {
  try {
    // A container may have nothing to reap a process that has ended.
    return (
      process.kill(pid, 0) &&
      !(existsSync('/proc/self') && /\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}

function stopBackground({ state }) {
  const locks = join(state, 'cache', 'locks');
  for (const lock of readdirSync(locks)) {
    const pid = Number(readFileSync(join(locks, lock), 'utf8'));
    if (isRunning(pid)) process.kill(isPosix ? -pid : pid, 'SIGKILL');
  }
}

describe('stdin', () => {
  test.each(
    [
      ['', /no input/],
      ['{}', /no session data/],
      ['not json\n', /not JSON/],
      ['{"model":{"display_name":"Opus"},"cost":{"total_cost_usd":"x"}}', /Opus.*bad cost/s],
      [`{"a":"${'x'.repeat(2_000_000)}"}`, /over the limit/],
    ].map(([stdin, cause]) => ({ stdin, cause })),
  )('that is unusable gives $cause and no invented figure', async ({ stdin, cause }) => {
    const { code, stdout } = await sandbox().run([], { stdin });
    expect(code).toBe(0);
    expect(stdout).toMatch(cause);
    expect(stdout).not.toMatch(/\$0|0%/);
  });

  test('that stays open is drawn once its JSON is complete', async () => {
    const box = sandbox();
    const { child, ended } = box.start(process.execPath, [BIN], { stdin: null });
    child.stdin.write(JSON.stringify(JSON.parse(box.input()), null, 2));
    expect((await ended).stdout).toContain('Opus 5.6');
  });
});

describe('a segment cannot damage the frame by', () => {
  test.each([
    ['printing', 'console.log("noise"); process.stdout.write("noise"); fs.writeSync(1, "noise");', 'ok'],
    ['letting a child print', 'execSync("echo noise", { stdio: "inherit" });', 'ok'],
    ['leaving a timer running', 'setInterval(() => {}, 100);', 'ok'],
    ['rejecting with nobody listening', 'Promise.reject(new Error("stray")); await pause(20);', 'ok'],
    ['throwing from a timer', 'setTimeout(() => { throw new Error("stray"); }); await pause(20);', 'ok'],
    ['setting an exit code', 'process.exitCode = 3;', 'ok'],
    ['calling process.exit', 'await pause(1); process.exit(3);', 'error'],
    ['returning 100 MB', 'return "x".repeat(1e8);', 'error'],
  ])('%s', async (_, code, status) => {
    const box = withSegment(`async load() { ${code} return 1; }`, 5000);
    const ended = await box.run(['--json'], { stdin: box.input() });
    expect(ended.code).toBe(0);
    expect(statuses(JSON.parse(ended.stdout))).toEqual([status, 'ok', 'ok']);
  });
});

describe('a late load', () => {
  test('is finished by one background process, and the next frame has its data', async () => {
    const box = withSegment(
      `ttlMs: 60000, async load() {
        while (!fs.existsSync('go')) await pause(20);
        await pause(300);
        fs.appendFileSync('finished', 'x');
        return 'slow';
      }`,
      50,
    );
    const early = await Promise.all([box.frame(), box.frame(), box.frame()]);
    expect(early.map((frame) => frame.segments[0].status)).toEqual(['late', 'late', 'late']);
    box.write('project/go', '');
    await box.settled();
    expect(readFileSync(join(box.project, 'finished'), 'utf8')).toBe('x');
    expect((await box.frame()).segments[0]).toMatchObject({ status: 'ok', text: 'slow' });
  });

  test.runIf(isPosix).each(['the deadline', 'SIGTERM'])('has its children killed at %s', async (cause) => {
    const sleeper = `load: ({ exec }) => exec('sleep 40 & echo $! >>pids; wait', [], { shell: true })`;
    const box = withSegment(sleeper, cause === 'SIGTERM' ? 30_000 : 1000);
    const { child, ended } = box.start(process.execPath, [BIN], { stdin: box.input() });
    const firstPid = () => Number(/\d+(?=\n)/.exec(readFileSync(join(box.project, 'pids'), 'utf8'))[0]);
    const pid = await vi.waitFor(firstPid, { timeout: 20_000 });
    if (cause === 'SIGTERM') child.kill('SIGTERM');
    await ended;
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), { timeout: 5000 });
    if (cause !== 'SIGTERM') stopBackground(box);
  });
});

describe('a segment that blocks costs one frame', () => {
  const blocked = 'fs.writeFileSync("blocked", "");';
  test.each([
    ['looping after an await', `async load() { await pause(1); ${blocked} for (;;); }`, 'late'],
    ['in execSync', `load() { ${blocked} execSync(node('setTimeout(()=>{},8000)')); }`, 'late'],
    ['in render', `render() { ${blocked} execSync(node('setTimeout(()=>{},8000)')); }`, 'error'],
  ])('%s', async (_, definition, status) => {
    const box = withSegment(definition);
    const { child } = box.start(process.execPath, [BIN], { stdin: box.input() });
    await vi.waitFor(() => statSync(join(box.project, 'blocked')), { timeout: 20_000, interval: 10 });
    await new Promise((resolve) => child.on('exit', resolve).kill('SIGKILL'));
    for (let frame = 0; frame < 2; frame++) expect(statuses(await box.frame())).toEqual([status, 'ok', 'ok']);
    stopBackground(box);
  });

  test('and then shows what it gives in the background', async () => {
    const box = withSegment(
      `ttlMs: 60000, load() { execSync(node('setTimeout(()=>{},400)')); return 'slow'; }`,
      100,
    );
    await box.frame();
    await box.settled();
    expect((await box.frame()).segments[0]).toMatchObject({ status: 'ok', text: 'slow', ms: 0 });
  });

  test('and is let back when it turns out not to block', async () => {
    const box = withSegment(`load: ({ now }) => { while (now === 1); return now; }`, 300);
    expect((await box.frame({ args: ['--now', '1'] })).segments[0].status).toBe('late');
    stopBackground(box);
    await vi.waitFor(
      async () => {
        const now = Date.now();
        expect((await box.frame({ args: ['--now', String(now)] })).segments[0].data).toBe(now);
      },
      { timeout: 40_000 },
    );
  });
});

describe('the state folder', () => {
  const filesUnder = (folder) =>
    readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile());

  test('can be damaged in every file without changing the frame', async () => {
    const box = withSegment('load: () => 1');
    const { lines } = await box.frame();
    for (const file of filesUnder(box.state)) {
      const bytes = readFileSync(file);
      for (let at = 3; at < bytes.length; at += 97) bytes[at] ^= 1;
      writeFileSync(file, bytes);
    }
    expect((await box.frame()).lines).toEqual(lines);
  });

  test('can be impossible to write', async () => {
    const box = withSegment('load: () => 1');
    const blocked = box.write('a-file', '');
    expect(statuses(await box.frame({ env: { CLAUDE_CONFIG_DIR: blocked } }))).toEqual(['ok', 'ok', 'ok']);
  });

  test.runIf(isPosix)('is private, and belongs to the profile in use', async () => {
    const box = withSegment('load: () => 1');
    const profile = join(box.root, 'profile');
    await box.frame({ env: { CLAUDE_CONFIG_DIR: profile } });
    expect(existsSync(box.state)).toBe(false);
    const modes = filesUnder(profile).map((file) => statSync(file).mode & 0o077);
    expect(new Set(modes)).toEqual(new Set([0]));
  });
});
