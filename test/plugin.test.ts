import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isPosix, ROOT, sandbox } from './sandbox';

const SCRIPTS = 'packages/claude-plugin/scripts';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** A copy of the plugin's scripts whose build is this script. */
function pluginWithBuild(box, build) {
  cpSync(join(ROOT, SCRIPTS), join(box.root, 'plugin', SCRIPTS), { recursive: true });
  box.write('plugin/scripts/setup.mjs', build);
  return (action) =>
    box.start(process.execPath, [join(box.root, 'plugin', SCRIPTS, 'manage.mjs'), action]).ended;
}

test("the plugin has the package's version, since the host updates it only when that changes", () => {
  expect(readJson(ROOT, '.claude-plugin/plugin.json').version).toBe(readJson(ROOT, 'package.json').version);
});

test.runIf(isPosix)('set-up says so when Node is missing', async () => {
  const { ended } = sandbox().start('/bin/sh', [join(ROOT, SCRIPTS, 'manage.sh'), 'setup'], {
    env: { PATH: '/nowhere' },
  });
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/needs Node.*nodejs\.org/) });
});

test('set-up stops with the cause when the build fails', async () => {
  const manage = pluginWithBuild(sandbox(), "console.error('No network'); process.exit(1);");
  expect(await manage('setup')).toEqual({ code: 1, stdout: '', stderr: 'No network\n' });
});

test('uninstall needs no build after the plugin was updated', async () => {
  const box = sandbox();
  const previous = { statusLine: { type: 'command', command: 'echo before' } };
  const settings = box.write('home/.claude/settings.json', previous);
  await box.run(['install']);
  expect(readJson(settings)).not.toEqual(previous);
  expect(await pluginWithBuild(box, 'process.exit(1);')('uninstall')).toMatchObject({ code: 0 });
  expect(readJson(settings)).toEqual(previous);
});
