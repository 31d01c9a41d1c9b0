import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from './sandbox';

const saying = (words, before = '') =>
  `import { text } from 'statusline-kit';\n${before}\nexport default { lines: [[text({ text: '${words}' })]] };`;

const marking = (file) => `require('node:fs').writeFileSync(${JSON.stringify(file)}, '');`;

test("a project's config is drawn between trust and its revoking", async () => {
  const { write, frame, run, project } = sandbox();
  write('home/statusline.config.ts', saying('home'));
  write('project/statusline.config.ts', saying('project', "import 'pkg'; setInterval(() => {}, 1000);"));
  write('project/node_modules/pkg/index.js', '');
  expect((await frame()).lines).toEqual(['home', expect.stringContaining('statusline trust')]);

  const { code, stdout } = await run(['trust']);
  expect(code).toBe(0);
  expect(stdout).toContain(`${project}, made of:\n  package pkg\n  statusline.config.ts\n`);
  expect((await frame()).lines).toEqual(['project']);

  expect((await run(['trust', '--revoke', project])).stdout).toContain('No longer trusting');
  expect((await frame()).lines[0]).toBe('home');
});

test('trust fails with the cause when the folder is missing', async () => {
  const { code, stderr } = await sandbox().run(['trust', 'nowhere']);
  expect(code).toBe(1);
  expect(stderr).toContain('is not a folder');
});

test("compiling in a repository runs neither cosmiconfig's own config nor an $import", async () => {
  const { write, frame, root } = sandbox();
  const mark = join(root, 'ran');
  write('home/statusline.config.ts', saying('home'));
  write('project/statusline.config.yaml', '$import: ./.config/config.js');
  write('project/.config/config.js', marking(mark));
  expect((await frame()).lines[0]).toBe('home');
  expect(existsSync(mark)).toBe(false);
});

test('a config that prints or exits cannot damage the frame', async () => {
  const { write, frame } = sandbox();
  write('home/statusline.config.ts', saying('mine', "console.log('a'); require('fs').writeSync(1, 'b');"));
  expect((await frame()).lines).toEqual(['mine']);
  write('home/statusline.config.ts', saying('next', 'process.exit(1);'));
  expect((await frame()).lines).toEqual(['mine', expect.stringContaining('process.exit')]);
});

test('windows that compile at once all draw the config, and leave one build', async () => {
  const { write, frame, state } = sandbox();
  write('home/statusline.config.ts', saying('mine'));
  const frames = await Promise.all([frame(), frame(), frame(), frame()]);
  expect(frames.map(({ lines }) => lines)).toEqual(Array(4).fill(['mine']));

  await frame();
  const configs = join(state, 'configs');
  const written = () => readdirSync(configs).map((name) => statSync(join(configs, name)).mtimeMs);
  const before = written();
  await frame();
  expect(written()).toEqual(before);
  expect(before).toHaveLength(4);
});
