import { cpSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { isPosix, ROOT, sandbox } from './sandbox';

const CONFIG = `import { defineConfig, text } from 'statusline-kit';
export default defineConfig({ lines: [[text({ text: 'ours' as string })]] });`;

/** Runs the saved command as Claude Code does. */
function runSaved(box, env = {}) {
  const settings = readFileSync(
    join(env.CLAUDE_CONFIG_DIR ?? join(box.home, '.claude'), 'settings.json'),
    'utf8',
  );
  return box.start('/bin/sh', ['-c', JSON.parse(settings).statusLine.command], { stdin: box.input(), env })
    .ended;
}

test('the installed copy compiles a config and installs itself again once its source is gone', async () => {
  const box = sandbox();
  const source = join(box.root, 'npx-cache');
  for (const part of ['dist', 'package.json'])
    cpSync(join(ROOT, part), join(source, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'), 'junction');
  await box.start(process.execPath, [join(source, 'dist', 'statusline.cjs'), 'install']).ended;
  rmSync(source, { recursive: true });
  box.write('home/statusline.config.ts', CONFIG);

  const installed = (args) =>
    box.start(process.execPath, [join(box.state, 'statusline.cjs'), ...args], { stdin: box.input() }).ended;
  expect((await installed([])).stdout).toBe('ours\n');
  expect((await installed(['install'])).stdout).toContain('already installed');
});

test.runIf(isPosix)(
  'the saved command works with a bare PATH, in a profile with an awkward name',
  async () => {
    const box = sandbox();
    const env = { CLAUDE_CONFIG_DIR: join(box.home, "Jo's $work profile") };
    box.write('home/statusline.config.ts', CONFIG);
    await box.run(['install'], { env });
    expect((await runSaved(box, { ...env, PATH: '/bin' })).stdout).toBe('ours\n');
  },
);

test.runIf(isPosix)('what install says to type next works in a shell', async () => {
  const box = sandbox();
  const { stdout } = await box.run(['install']);
  const [, typed] = /^ {2}(\S.* uninstall) /m.exec(stdout);
  expect((await box.start('/bin/sh', ['-c', typed]).ended).stdout).toContain('Removed the status line');
});

test.runIf(isPosix)(
  '--keep draws a line slower than the budget as a row, and leaves the config alone',
  async () => {
    const box = sandbox();
    const config = box.write('home/statusline.config.ts', CONFIG);
    box.write('home/.claude/settings.json', {
      statusLine: { type: 'command', command: 'sleep 0.4; echo theirs' },
    });
    await box.run(['install', '--keep']);
    await vi.waitFor(async () => expect((await runSaved(box)).stdout).toBe('ours\ntheirs\n'), 20_000);
    expect(readFileSync(config, 'utf8')).toBe(CONFIG);

    await box.run(['install', '--no-keep']);
    expect((await runSaved(box)).stdout).toBe('ours\n');
  },
);

test('a refusal goes to stderr, with a non-zero exit', async () => {
  const box = sandbox();
  box.write('home/.claude/settings.json', '{ oops }');
  expect(await box.run(['install'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/not valid JSON/),
  });
});

test('install names a setting that would keep the line from showing', async () => {
  const box = sandbox();
  box.write('home/.claude/settings.json', { disableAllHooks: true });
  expect(await box.run(['install'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/✗ disableAllHooks/),
  });
});

test('install says so when a damaged record has cost the kept row', async () => {
  const box = sandbox();
  box.write('home/.claude/settings.json', { statusLine: { type: 'command', command: 'echo theirs' } });
  await box.run(['install', '--keep']);
  box.write(join(box.state, 'install.json'), '{ "form');
  expect((await box.run(['install'])).stdout).toMatch(/previous line is not kept.*install --keep/s);
  expect((await box.run(['install', '--keep'])).stdout).toMatch(/Kept as a row +echo theirs/);
});
