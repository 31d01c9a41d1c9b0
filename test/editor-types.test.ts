import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isPosix, ROOT, sandbox } from './sandbox';

const configWith = (path) => `/// <reference path="${path}/statusline/types/index.d.ts" />
import { defineConfig, model } from 'statusline-kit';
export const wrong = () => model({ priority: 'high' });
export default defineConfig({ extends: 'home', lines: [model()] });`;

test.each([
  ['statusline.config.ts', './.claude'],
  ['.claude/statusline.config.ts', '.'],
])("trust gives a teammate's %s its types, which git ignores", async (name, path) => {
  const box = sandbox();
  box.git('init');
  box.write(`project/${name}`, configWith(path));
  expect((await box.run(['trust'])).code).toBe(0);
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'preserve'];
  const { stdout } = await box.start(process.execPath, [...tsc, '--target', 'es2022', name]).ended;
  expect(stdout.match(/^\S+\(\d+/gm)).toEqual([`${name}(3`]);
  expect(box.git('status', '--porcelain', '--untracked-files=all')).toBe(`?? ${name}\n`);
});

test('a project whose config does not ask for types gets no files', async () => {
  const box = sandbox();
  box.write('project/statusline.config.ts', 'export default {};');
  await box.run(['trust']);
  expect(readdirSync(box.project)).toEqual(['statusline.config.ts']);
});

test.runIf(isPosix)('nothing is written through a link in the project', async () => {
  const box = sandbox();
  const theirs = box.write('elsewhere/index.d.ts', 'theirs');
  box.write('project/.claude/statusline/file', '');
  symlinkSync(join(box.root, 'elsewhere'), join(box.project, '.claude/statusline/types'));
  box.write('project/statusline.config.ts', configWith('./.claude'));
  await box.run(['trust']);
  expect(readFileSync(theirs, 'utf8')).toBe('theirs');
});
