import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { expect, test } from 'vitest';
import { install, lendTools, npm, pack } from './npm';
import { ROOT, sandbox } from './sandbox';

test('a new package passes its tests, packs cleanly and is drawn', async () => {
  const box = sandbox();
  const folder = join(box.project, 'statusline-segment-air-quality');
  // As an installed copy has it: no sources, no repository.
  for (const part of ['dist', 'package.json', 'node_modules/esbuild']) {
    cpSync(join(ROOT, part), join(box.root, 'app', part), { recursive: true });
  }
  const bin = join(box.root, 'app', 'dist', 'statusline.cjs');
  const created = await box.start(process.execPath, [bin, 'create', 'air-quality']).ended;
  expect(created).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('cd statusline-segment-air-quality'),
  });

  const { devDependencies, keywords } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  expect(keywords).toContain('statusline-segment');
  await install(box.project, join(folder, devDependencies['statusline-kit'].replace('file:', '')));
  lendTools(box.root);
  expect(await npm(folder, 'test')).toMatch(/Tests +\d+ passed/);

  const tarball = await pack(folder, box.root);
  const { messages } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
  expect(messages).toEqual([]);

  await install(box.home, tarball);
  const installed = join(box.home, 'node_modules', 'statusline-segment-air-quality');
  expect(readdirSync(installed).sort()).toEqual(['README.md', 'dist', 'package.json']);
  box.write('home/.gitconfig', '[user]\nname = octocat\n');
  box.write('home/statusline.config.json', { budgetMs: 5000, lines: [['statusline-segment-air-quality']] });
  expect((await box.frame()).lines).toEqual(['Hello, octocat']);
}, 180_000);

test('a folder that is in use is left alone', async () => {
  const box = sandbox();
  box.write('project/statusline-segment-weather/notes.txt', 'mine');
  const { code, stderr } = await box.run(['create', 'weather']);
  expect(code).toBe(1);
  expect(stderr).toContain('statusline-segment-weather already exists');
  expect(readdirSync(join(box.project, 'statusline-segment-weather'))).toEqual(['notes.txt']);
});

test('a bad name makes nothing', async () => {
  const box = sandbox();
  const { code, stderr } = await box.run(['create', 'Air Quality']);
  expect(code).toBe(1);
  expect(stderr).toContain('such as "air-quality"');
  expect(readdirSync(box.project)).toEqual([]);
});

test('without npm it says so, and makes nothing', async () => {
  const box = sandbox();
  const { code, stderr } = await box.run(['create', 'weather'], { env: { PATH: box.home } });
  expect(code).toBe(1);
  expect(stderr).toContain('npm is installed and on your PATH');
  expect(readdirSync(box.project)).toEqual([]);
});
