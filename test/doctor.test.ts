import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isPosix, sandbox } from './sandbox';

async function installed(lines = [['model']]) {
  const box = sandbox();
  box.write('home/statusline.config.json', { budgetMs: 5000, lines });
  await box.run(['install']);
  const read = (path) => JSON.parse(readFileSync(join(box.root, path), 'utf8'));
  const edit = (path, change) => box.write(path, change(read(path)));
  async function doctor() {
    const ended = await box.run(['doctor']);
    return ended;
  }
  return { ...box, read, edit, doctor };
}

const SETTINGS = 'home/.claude/settings.json';
const RECORD = 'home/.claude/statusline/install.json';

test('a sound set-up passes, with the config in force and each segment, and nothing is recorded', async () => {
  const box = await installed([['model', 'today', 'eta']]);
  const { code, stdout } = await box.doctor();
  expect(stdout).toMatch(/statusline\.config\.json: the home config/);
  expect(stdout).toMatch(/budget of 5000 ms\n {2}✓ model +ok +[\d.]+ ms\n {2}✓ today +empty/);
  expect(code).toBe(0);
  expect(existsSync(join(box.state, 'data', 'today'))).toBe(false);
});

test('before install it says how to install, and does not run the other status line', async () => {
  const box = sandbox();
  box.write(SETTINGS, { statusLine: { type: 'command', command: 'echo > ran' } });
  const { code, stdout } = await box.run(['doctor']);
  expect(stdout).toMatch(/Not installed.*→ Run: node .*statusline\.cjs["']? install/s);
  expect([code, readdirSync(box.project)]).toEqual([1, []]);
});

test.each([
  [
    "a project's own statusLine",
    (box) =>
      box.write('project/.claude/settings.local.json', { statusLine: { command: 'echo > ran\x1b[2J' } }),
    /✗ .*settings\.local\.json has its own statusLine.*\n +echo > ran\n +→/,
  ],
  [
    'disableAllHooks',
    (box) => box.edit(SETTINGS, (settings) => ({ ...settings, disableAllHooks: true })),
    /✗ disableAllHooks/,
  ],
  [
    'a timer that Claude Code ignores',
    (box) =>
      box.edit(SETTINGS, ({ statusLine }) => ({ statusLine: { ...statusLine, refreshInterval: 0.5 } })),
    /✗ .*no usable refreshInterval/,
  ],
  ['settings that do not parse', (box) => box.write(SETTINGS, '{,}'), /✗ Cannot read .*not valid JSON/],
  [
    'a deleted copy',
    (box) => rmSync(join(box.state, 'app'), { recursive: true, maxRetries: 10 }),
    /✗ The installed copy .* is missing.*✗ The saved command/s,
  ],
  [
    'a copy of another version',
    (box) => {
      const { build } = box.read(RECORD);
      const older = build.replace(/^.*-/, '0.0.1-');
      renameSync(join(box.state, 'app', build), join(box.state, 'app', older));
      box.edit(RECORD, (record) => ({ ...record, build: older }));
    },
    /✗ Version 0\.0\.1 is installed/,
  ],
  [
    'a mistake in the config',
    (box) => box.write('home/statusline.config.json', { lines: [['model']], budgetms: 1 }),
    /✗ .*statusline\.config\.json: .*budgetMs/,
  ],
])('%s is reported as broken', async (_, spoil, finding) => {
  const box = await installed();
  spoil(box);
  expect(await box.doctor()).toMatchObject({ code: 1, stdout: expect.stringMatching(finding) });
  expect(existsSync(join(box.project, 'ran'))).toBe(false);
});

test.runIf(isPosix)(
  'a Node that has moved is named, and is no failure while the launcher finds another',
  async () => {
    const box = await installed();
    const launcher = join(box.state, 'statusline.sh');
    box.write(launcher, readFileSync(launcher, 'utf8').replace(process.execPath, join(box.root, 'gone')));
    box.edit(RECORD, (record) => ({ ...record, node: join(box.root, 'gone') }));
    expect(await box.doctor()).toMatchObject({ code: 0, stdout: expect.stringMatching(/! Node is gone/) });
  },
);

test('an installed copy that has lost esbuild can still say so', async () => {
  const box = await installed();
  rmSync(join(box.state, 'app', box.read(RECORD).build, 'node_modules'), { recursive: true, maxRetries: 10 });
  const { code, stdout } = await box.start(process.execPath, [join(box.state, 'statusline.cjs'), 'doctor'])
    .ended;
  expect(stdout).toMatch(/✗ The installed copy/);
  expect(code).toBe(1);
});

test('an untrusted config is named with the command to trust it, and is not run', async () => {
  const box = await installed();
  box.write('project/statusline.config.cjs', `require('node:fs').writeFileSync('ran', '')`);
  expect((await box.doctor()).stdout).toMatch(/statusline\.config\.cjs is not trusted.*\n.* trust .*project/);
  expect(existsSync(join(box.project, 'ran'))).toBe(false);
});

test('a missing package is one problem', async () => {
  const box = await installed([['model', { use: 'git', when: false }, 'statusline-segment-sky']]);
  const { code, stdout } = await box.doctor();
  expect(stdout.match(/^ {2}✗ /gm)).toHaveLength(1);
  expect([code, stdout.trim().split('\n').at(-1)]).toEqual([1, '1 problem.']);
});

test('of two configs in one place, it says which won', async () => {
  const box = await installed();
  box.write('home/.claude/statusline.config.yaml', 'theme: nord');
  expect((await box.doctor()).stdout).toMatch(/config\.yaml is not used: .*config\.json wins over it/);
});

test('errors come with their source lines, also those that only a real session meets', async () => {
  const box = await installed();
  rmSync(join(box.home, 'statusline.config.json'));
  box.write(
    'home/statusline.config.ts',
    `import { defineConfig, defineSegment } from 'statusline-kit';
    setInterval(() => {}, 1000);
    const fail = (message: string): never => { throw new Error(message); };
    const always = defineSegment({ name: 'always', load: () => fail('no sky'), render: () => '' });
    const paid = defineSegment({ name: 'paid', render: ({ input }) => input.cost.total_cost_usd && fail('no funds') });
    export default defineConfig({ budgetMs: 5000, lines: [[always(), paid()]] });`,
  );
  await box.frame();
  const { code, stdout } = await box.doctor();
  expect(stdout).toMatch(
    /✗ always +error.*\n +no sky\n +at .*config\.ts:3:\d+\n +const fail.*\n.*config\.ts:4:/,
  );
  expect(stdout).toMatch(/Earlier errors\n {2}! paid, .*: no funds\n(.*\n)+.*config\.ts:5:/);
  expect(code).toBe(1);
});

test('a cached value that always fails is broken, though its fallback shows first', async () => {
  const box = await installed();
  box.write(
    'home/statusline.config.ts',
    `import { defineSegment } from 'statusline-kit';
    const fail = () => new Promise((_, reject) => setTimeout(reject, 300, new Error('no network')));
    const ci = defineSegment({ name: 'ci', load: ({ cache }) => cache('ci', { ttlMs: 60_000, fallback: null }, fail), render: () => '' });
    export default { lines: [[ci()]] };`,
  );
  expect(await box.doctor()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ ci +error.*\n +no network/),
  });
});

test("a project's statusLine takes its interval from the user's", async () => {
  const box = await installed();
  box.write('project/.claude/settings.json', {
    statusLine: { type: 'command', command: box.read(SETTINGS).statusLine.command },
  });
  const { code, stdout } = await box.doctor();
  expect([code, stdout.includes('refreshInterval')]).toEqual([0, false]);
});

test.runIf(isPosix)('--notify sends a test, and says when that fails', async () => {
  const box = sandbox();
  const sendWith = async (command) => {
    box.write('home/statusline.config.json', { notify: { command } });
    return (await box.run(['doctor', '--notify'])).stdout;
  };
  expect(await sendWith('cat > sent')).toContain('✓ Sent a test notification');
  expect(JSON.parse(readFileSync(join(box.project, 'sent'), 'utf8')).text).toContain('test');
  expect(await sendWith('echo no display >&2; exit 3')).toMatch(/✗ The test notification failed.*no display/);
});
