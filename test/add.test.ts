import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, sandbox } from './sandbox';

const MOON = 'statusline-segment-moon';
const segment = (text, more = '') => `import { defineSegment } from 'statusline-kit';
export default defineSegment({ name: 'moon-phase', render: () => ${text}, ${more} });`;

/** A sandbox whose npm registry is a local server, and whose config names the package. */
async function setUp() {
  const box = sandbox();
  const routes = new Map();
  const requested = [];
  const server = createServer(({ url }, response) => {
    requested.push(url);
    response.writeHead(routes.has(url) ? 200 : 404).end(routes.get(url) ?? '{}');
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const registry = `http://127.0.0.1:${server.address().port}`;
  box.env.npm_config_registry = registry;
  box.write('home/statusline.config.json', { lines: [[MOON]] });

  /** Each script would leave a file called `ran` in the sandbox. */
  function folder(path, code, fields = {}) {
    const script = `node -e "fs.writeFileSync(process.env.HOME + '/ran', '')"`;
    const scripts = { prepare: script, prepack: script, postinstall: script };
    const manifest = { name: MOON, version: '1.0.0', type: 'module', scripts, ...fields };
    box.write(`${path}/package.json`, { ...manifest, peerDependencies: { 'statusline-kit': '*' } });
    box.write(`${path}/index.js`, code);
    return join(box.root, path);
  }

  function tarball(name, code, fields = {}) {
    folder('package', code, { name, ...fields });
    execFileSync('tar', ['-czf', `project/${name}.tgz`, 'package'], { cwd: box.root });
    return join(box.project, `${name}.tgz`);
  }

  function publish(name, code, fields = {}) {
    routes.set(`/${name}.tgz`, readFileSync(tarball(name, code, fields)));
    const release = { name, version: '1.0.0', dist: { tarball: `${registry}/${name}.tgz` }, ...fields };
    routes.set(`/${name}`, JSON.stringify({ name, versions: { '1.0.0': release } }));
  }

  const drawn = async () => (await box.frame()).lines[0];
  const hasRunScripts = () => existsSync(join(box.home, 'ran'));
  return { ...box, requested, folder, tarball, publish, drawn, hasRunScripts };
}

test('a package is added by name with its dependencies, but no scripts and no copy of its peer', async () => {
  const box = await setUp();
  box.publish('phase', `export default 'full'`);
  box.publish(MOON, `import phase from 'phase'; ${segment('phase')}`, { dependencies: { phase: '1' } });
  const { stdout } = await box.run(['add', MOON]);
  expect(stdout).toContain(`import moonPhase from '${MOON}';`);
  expect(stdout).toContain(`"lines": [["${MOON}"]]`);
  expect([await box.drawn(), box.hasRunScripts()]).toEqual(['full', false]);
  expect(box.requested).not.toContain('/statusline-kit');
});

test('a tarball can be replaced at the same version, deleted afterwards, and removed', async () => {
  const box = await setUp();
  for (const text of ['new', 'full']) {
    const file = box.tarball(MOON, segment(`'${text}'`));
    await box.run(['add', `${MOON}.tgz`]);
    rmSync(file);
    expect(await box.drawn()).toBe(text);
  }
  expect((await box.run(['remove', MOON])).code).toBe(0);
  expect((await box.frame()).segments).toMatchObject([{ name: MOON, status: 'error' }]);
  expect((await box.run(['remove', MOON])).stderr).toContain('has not been added');
});

test('a failing command prints no escape that it was handed', async () => {
  const { stderr, code } = await sandbox().run(['remove', 'moon\x1b[2J']);
  expect([code, stderr]).toEqual([1, expect.stringContaining('statusline: moon has not been added')]);
});

test('a folder is linked whatever its name, so edits show, and remove leaves it whole', async () => {
  const box = await setUp();
  mkdirSync(join(box.root, 'dotfiles'));
  symlinkSync(join(box.root, 'dotfiles'), join(box.home, '.claude'), 'junction');
  const name = 'my moon & $(echo x)';
  const folder = box.folder(`project/${name}`, segment(`'new'`));
  await box.run(['add', `./${name}`]);
  expect([await box.drawn(), box.hasRunScripts()]).toEqual(['new', false]);
  box.folder(`project/${name}`, segment(`'full'`));
  expect(await box.drawn()).toBe('full');
  await box.run(['remove', MOON]);
  expect(readdirSync(folder)).toEqual(['index.js', 'package.json']);
});

test('a CommonJS folder whose dependencies are not installed is copied, with them', async () => {
  const box = await setUp();
  box.publish('phase', `module.exports = 'half'`, { type: 'commonjs' });
  const code = `module.exports = require('statusline-kit').defineSegment({ name: 'moon', render: () => require('phase') })`;
  await box.run(['add', box.folder('moon', code, { type: 'commonjs', dependencies: { phase: '1' } })]);
  expect([await box.drawn(), box.hasRunScripts()]).toEqual(['half', false]);
});

test('a git URL is added without running its prepare script', async () => {
  const box = await setUp();
  box.folder('project', segment(`'waning'`));
  for (const step of ['init', 'add .', 'commit -m moon']) box.git(...step.split(' '));
  await box.run(['add', `git+${pathToFileURL(box.project)}`]);
  expect([await box.drawn(), box.hasRunScripts()]).toEqual(['waning', false]);
});

test.each([
  ['a wrong export', 'export default 3', {}, /exports no segment.*defineSegment/],
  ['a throw', `throw new Error('eclipse')`, {}, /does not load: eclipse/],
  ['no build', '', { exports: './dist/index.js' }, /has no entry file/],
  ['a newer API', segment('1', 'apiVersion: 99'), {}, /needs version 99/],
])('a package with %s is refused with the cause, and nothing is added', async (_, code, fields, cause) => {
  const box = await setUp();
  const ended = await box.run(['add', box.folder('moon', code, fields)]);
  expect(ended).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  expect(existsSync(join(box.state, 'packages'))).toBe(false);
});

test.each([
  ['statusline-segment-missing', /Cannot add statusline-segment-missing.*Not Found/s],
  ['./missing', /missing does not exist/],
  ['--global', /Name a package/],
])('%s is refused with the cause', async (spec, cause) => {
  const box = await setUp();
  expect(await box.run(['add', '--', spec])).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
});

test('one reference line gives a home config the types of the kit and of added packages', async () => {
  const box = await setUp();
  box.write(
    'moon/index.d.ts',
    `declare const moon: import('statusline-kit').SegmentFactory<unknown, { south: boolean }>;
    export default moon;`,
  );
  await box.run(['add', box.folder('moon', segment(`'new'`))]);
  await box.run(['add', box.folder('untyped', segment(`'sun'`), { name: '@sky/sun' })]);
  box.write(
    'home/statusline.config.ts',
    `/// <reference path="./.claude/statusline/types/index.d.ts" />
    import { type Config, defineConfig, model } from 'statusline-kit';
    import moon from '${MOON}';
    import sun from '@sky/sun';
    const good: Config = defineConfig({ lines: [[model(), moon({ south: true }), sun({ any: 1 })]] });
    moon({ south: 'yes' });
    model({ priority: 'high' });
    export default good;`,
  );
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'preserve'];
  const args = [...tsc, '--target', 'es2022', 'statusline.config.ts'];
  const { stdout } = await box.start(process.execPath, args, { cwd: box.home }).ended;
  expect(stdout.match(/^\S+\(\d+/gm)).toEqual(['statusline.config.ts(6', 'statusline.config.ts(7']);
});
