import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { readErrors } from '@statusline-kit/core/internal';
import { listEngines } from '@statusline-kit/engine';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BIN, isPosix, isRunning, PATIENT, sandbox } from './sandbox';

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
  test('runs once in the engine, and the next frame has its data', async () => {
    const box = withSegment(
      `ttlMs: 60000, async load() {
        fs.appendFileSync('started', 'x');
        while (!fs.existsSync('go')) await pause(20);
        return 'slow';
      }`,
      50,
    );
    const early = await Promise.all([box.frame(), box.frame(), box.frame()]);
    expect(early.map((frame) => frame.segments[0].status)).toEqual(['late', 'late', 'late']);
    expect(readFileSync(join(box.project, 'started'), 'utf8')).toBe('x');
    box.write('project/go', '');
    await expect.poll(async () => (await box.frame()).segments[0], PATIENT).toMatchObject({ text: 'slow' });
  });

  test.runIf(isPosix).each([
    ['exec', `({ exec }) => exec('sleep 40 & echo $! >pid; wait', [], { shell: true })`],
    [
      'spawn',
      `() => new Promise(() => spawn('sleep 40 & echo $! >pid; wait', { shell: true, detached: true }))`,
    ],
  ])(
    'has what it started with %s killed when the engine stops, or after it was killed',
    async (kind, load) => {
      const box = withSegment(`load: ${load}`, 50);
      await box.frame();
      const pid = await vi.waitFor(
        () => Number(/\d+(?=\n)/.exec(readFileSync(join(box.project, 'pid'), 'utf8'))[0]),
        PATIENT,
      );
      expect(isRunning(pid)).toBe(true);
      if (kind === 'exec') process.kill((await listEngines(box.state))[0].pid, 'SIGKILL');
      await box.run(['stop']);
      await expect.poll(() => isRunning(pid)).toBe(false);
    },
  );
});

describe('a segment that would hold up the line is named, and the others are drawn', () => {
  const counted = 'fs.appendFileSync("runs", "x");';
  const sleeps = `execSync(node('setTimeout(()=>{},8000)'));`;
  test.each([
    ['looping after an await', `async load() { await pause(1); for (;;); }`, 'late'],
    ['looping on promises', `async load() { for (;;) await null; }`, 'late'],
    ['in execSync', `load() { ${sleeps} }`, 'late'],
    ['blocking in render', `render() { ${counted} ${sleeps} }`, 'error'],
    ['killing its process', `load() { process.kill(process.pid, 'SIGKILL'); }`, 'error'],
  ])('%s', async (_, definition, status) => {
    const box = withSegment(definition, 500);
    const frames = [await box.frame(), await box.frame()];
    expect(frames.map(statuses)).toEqual([
      [status, 'ok', 'ok'],
      [status, 'ok', 'ok'],
    ]);
    expect(frames[0].lines.join('\n')).toContain('wild');
    if (definition.includes(counted)) expect(readFileSync(join(box.project, 'runs'), 'utf8')).toBe('x');
  });

  test('eating memory', async () => {
    const eats = 'const all = []; for (;;) { all.push(Buffer.alloc(2e7, 1)); await pause(5); }';
    const box = withSegment(`async load() { ${eats} }`, 5000);
    await expect
      .poll(async () => (await box.frame()).segments[0].error, PATIENT)
      .toMatch(/wild took hundreds of MiB/);
    expect(statuses(await box.frame())).toEqual(['error', 'ok', 'ok']);
  });

  test('and a load that blocks still shows its data, with its cache', async () => {
    const compute = `() => { ${counted} execSync(node('setTimeout(()=>{},1000)')); return 'slow'; }`;
    const box = withSegment(`load: ({ cache }) => cache('k', { ttlMs: 60000 }, ${compute})`, 100);
    await expect.poll(async () => (await box.frame()).segments[0], PATIENT).toMatchObject({ text: 'slow' });
    await box.frame();
    expect(readFileSync(join(box.project, 'runs'), 'utf8')).toBe('xx');
  });

  test('and shows no session the data of another', async () => {
    const load = `({ input }) => (execSync(node('setTimeout(()=>{},400)')), input.session_name)`;
    const box = withSegment(`pure: true, ttlMs: 3600000, load: ${load}`, 100);
    const shown = async (session_id) =>
      (await box.frame({ input: { session_id, session_name: session_id }, env })).segments[0].text;
    const env = { CLAUDE_PID: String(process.pid) };
    await expect.poll(() => shown('one'), PATIENT).toBe('one');
    await expect.poll(async () => (await shown('two')) || null, PATIENT).not.toBeNull();
    expect(await shown('two')).toBe('two');
  });

  test('even where another segment reads its data', async () => {
    const box = sandbox();
    const source = (lines) => `import { defineSegment } from 'statusline-kit';
      const slow = defineSegment({ name: 'slow', load() { for (;;); }, render: () => '' });
      const reader = defineSegment({ name: 'reader', load: async ({ dataOf }) => 'read ' + await dataOf(slow), render: ({ data }) => data });
      export default { lines: [${lines}] };`;
    for (const lines of ['[reader(), slow()]', '[reader()]']) {
      box.write('home/statusline.config.mjs', source(lines));
      await expect.poll(async () => (await box.frame()).segments[0]?.text, PATIENT).toBe('read null');
    }
  });

  test('and so is a config whose top level leaves a timer that loops', async () => {
    const box = sandbox();
    box.write(
      'home/statusline.config.mjs',
      'setTimeout(() => { for (;;); }, 50); export default { lines: [] };',
    );
    await expect
      .poll(async () => (await box.frame()).lines.join(), PATIENT)
      .toMatch(/statusline\.config\.mjs: .*holds up the line/);
  });

  test('with no engine too', async () => {
    const box = withSegment(`load() { ${sleeps} }`, 500);
    const frame = await box.frame({ env: { STATUSLINE_ENGINE: 'off' } });
    expect(statuses(frame)).toEqual(['error', 'ok', 'ok']);
    expect(frame.segments[0].error).toMatch(/wild blocks in load/);
  });
});

test("a segment's first fetch is not taken for blocking", async () => {
  const server = createServer((_, response) => response.end('fetched')).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const box = withSegment(
    `load: async () => (await fetch('http://127.0.0.1:${server.address().port}')).text()`,
    10,
  );
  await expect.poll(async () => (await box.frame()).segments[0].text, PATIENT).toBe('fetched');
  expect(readErrors(box.state)).toEqual([]);
});

describe('the state folder', () => {
  const filesUnder = (folder) =>
    readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile());

  test('can be damaged in every file without changing the frame', async () => {
    const box = withSegment('load: () => 1');
    const { lines } = await box.frame();
    await box.run(['stop']);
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
