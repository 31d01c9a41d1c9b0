import { chmodSync, cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { isPosix, ROOT, sandbox } from './sandbox';

const SCRIPTS = 'packages/claude-plugin/scripts';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

const manage = (box, action, env = {}) =>
  box.start(process.execPath, [join(box.root, 'plugin', SCRIPTS, 'manage.mjs'), ...action.split(' ')], {
    env,
  }).ended;

/** A plugin that was added from the source, with nothing built. */
function unbuilt() {
  const box = sandbox();
  cpSync(join(ROOT, SCRIPTS), join(box.root, 'plugin', SCRIPTS), { recursive: true });
  return box;
}

/** Writes the built branch into the sandbox's repository. */
async function writeBranch(box) {
  box.git('init');
  box.git('config', 'user.name', 'Test');
  box.git('config', 'user.email', 'test@example.com');
  const args = [join(ROOT, 'node_modules/tsx/dist/cli.mjs'), 'scripts/plugin/branch.ts'];
  const env = { GIT_DIR: join(box.project, '.git') };
  expect(await box.start(process.execPath, args, { cwd: ROOT, env }).ended).toMatchObject({ code: 0 });
}

test("the plugin has the package's version, since the host updates it only when that changes", () => {
  expect(readJson(ROOT, '.claude-plugin/plugin.json').version).toBe(readJson(ROOT, 'package.json').version);
});

test.each(['setup', 'uninstall'])('the command %s allows the one line that it runs', (action) => {
  const text = readFileSync(join(ROOT, 'packages/claude-plugin/commands', `${action}.md`), 'utf8');
  expect(/^allowed-tools: (.*)$/m.exec(text)[1]).toBe(`Bash(${/^!`(.*)`$/m.exec(text)[1]})`);
});

test('the built branch installs with esbuild alone, and each release follows the last', async () => {
  const box = sandbox();
  await writeBranch(box);
  const plugin = join(box.root, 'plugin');
  box.git('clone', '--branch', 'plugin', '.', plugin);
  expect(readJson(plugin, 'package.json').scripts).toBeUndefined();
  const locked = Object.keys(readJson(plugin, 'package-lock.json').packages);
  expect(locked.filter((path) => !path.includes('@esbuild/'))).toEqual(['', 'node_modules/esbuild']);
  expect(box.git('status', '--porcelain')).toBe('');

  symlinkSync(join(ROOT, 'node_modules'), join(plugin, 'node_modules'), 'junction');
  expect(await manage(box, 'setup')).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Installed/) });

  const earlier = box.git('commit-tree', box.git('write-tree').trim(), '-m', 'An earlier release');
  box.git('update-ref', 'refs/heads/plugin', earlier.trim());
  await writeBranch(box);
  expect(box.git('rev-parse', 'plugin^')).toBe(earlier);
});

test.runIf(isPosix)(
  'set-up fetches esbuild without scripts, and stops with the cause when it cannot',
  async () => {
    const box = unbuilt();
    box.write('plugin/dist/statusline.cjs', "console.log('ran')");
    chmodSync(box.write('bin/npm', '#!/bin/sh\necho "No network for $*" >&2; exit 1'), 0o700);
    expect(await manage(box, 'setup', { PATH: join(box.root, 'bin') + delimiter + box.env.PATH })).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(
        /Could not fetch esbuild.*No network for ci .*--omit=dev.*--ignore-scripts/s,
      ),
    });
  },
);

test('set-up from the source builds nothing, and says where the built plugin is', async () => {
  const box = unbuilt();
  expect(await manage(box, 'setup')).toMatchObject({ code: 1, stderr: expect.stringContaining('#plugin') });
  expect(existsSync(join(box.root, 'plugin', 'node_modules'))).toBe(false);
});

test.runIf(isPosix)('set-up says so when Node is missing', async () => {
  const { ended } = sandbox().start('/bin/sh', [join(ROOT, SCRIPTS, 'manage.sh'), 'setup'], {
    env: { PATH: '/nowhere' },
  });
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/needs Node.*nodejs\.org/) });
});

test('uninstall uses the installed copy, whatever has become of the plugin', async () => {
  const box = unbuilt();
  const previous = { statusLine: { type: 'command', command: 'echo before' } };
  const settings = box.write('home/.claude/settings.json', previous);
  await box.run(['install']);
  expect(readJson(settings)).not.toEqual(previous);
  expect(await manage(box, 'uninstall')).toMatchObject({ code: 0 });
  expect(readJson(settings)).toEqual(previous);
});

test.runIf(isPosix)("the skill's steps work, and its segment shows a run's result", async () => {
  const box = unbuilt();
  expect(await manage(box, 'preview mid-turn')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(':setup'),
  });
  await box.run(['install']);
  expect((await manage(box, 'preview mid-turn')).stdout).toMatch(/^Config: the built-in default/);
  expect(await manage(box, 'init --yes')).toMatchObject({ code: 0 });

  const skill = readFileSync(join(ROOT, 'packages/claude-plugin/skills/customize/SKILL.md'), 'utf8');
  box.write('home/statusline.config.ts', /```ts\n(.*?)```/s.exec(skill)[1]);
  box.git('init');
  chmodSync(box.write('bin/gh', `#!/bin/sh\necho '[{"status":"completed","conclusion":"failure"}]'`), 0o755);
  const PATH = join(box.root, 'bin') + delimiter + process.env.PATH;
  expect(await manage(box, 'preview mid-turn narrow', { PATH })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('CI failure'),
  });
});
