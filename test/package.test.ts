import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { install, lendTools, pack } from './npm';
import { ROOT, sandbox } from './sandbox';

const DIST = join(ROOT, 'dist');

test('the packed example segment is drawn by the packed product, in an empty folder', async () => {
  const box = sandbox();
  const kit = await pack(ROOT, box.root, '--ignore-scripts');

  const workshop = join(box.root, 'tools', 'workshop');
  const example = join(workshop, 'example');
  await install(workshop, kit);
  lendTools(join(box.root, 'tools'));
  cpSync(join(ROOT, 'examples', 'statusline-segment-last-commit'), example, {
    recursive: true,
    filter: (path) => !['node_modules', 'dist'].includes(basename(path)),
  });
  await install(box.project, kit, await pack(example, box.root));

  box.git('init');
  box.git('commit', '--allow-empty', '--message', 'Start');
  const config = box.write(
    'project/statusline.config.ts',
    `import { defineConfig, model } from 'statusline-kit';
    import lastCommit from 'statusline-segment-last-commit';
    export default defineConfig({ budgetMs: 5000, lines: [[model(), lastCommit()]] });`,
  );
  const now = Number(box.git('log', '--format=%ct')) * 1000 + 12 * 60_000;
  const bin = join(box.project, 'node_modules', 'statusline-kit', 'dist', 'statusline.cjs');
  const args = [bin, '--config', config, '--now', String(now)];
  const { stdout } = await box.start(process.execPath, args, { stdin: box.input() }).ended;
  expect(stdout.trim()).toBe('Opus 5.6 · committed 12m ago');
}, 180_000);

test("the shipped types infer options and data, can all be named, and need none of Node's", () => {
  // Inside the repository, the compiler could name an unexported type by its file.
  const { project } = sandbox();
  const kit = join(project, 'node_modules', 'statusline-kit');
  cpSync(DIST, join(kit, 'dist'), { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(kit, 'package.json'));
  cpSync(join(ROOT, 'test', 'fixtures', 'types'), project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  const { stdout, status } = spawnSync(process.execPath, [tsc, '-p', project]);
  expect(String(stdout)).toBe('');
  expect(status).toBe(0);
});

test('nothing that is shipped imports a workspace', () => {
  for (const name of readdirSync(DIST)) {
    expect(readFileSync(join(DIST, name), 'utf8'), name).not.toMatch(
      /(from|import|require)[ (]*['"]@statusline-kit\//,
    );
  }
});

test('every bundled package has its licence notice', () => {
  const notices = readFileSync(join(DIST, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  const code = readdirSync(DIST).map((name) => readFileSync(join(DIST, name), 'utf8'));
  // esbuild heads each bundled file with its path.
  const paths = code.join('\n').matchAll(/^\/\/ .*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm);
  const bundled = new Set([...paths].map(([, name]) => name));
  expect(bundled).toContain('commander');
  for (const name of bundled) expect(notices).toContain(`\n${name} `);
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toMatch(/"resolved": "https?:/);
});

test("an editor shows each built-in option's description and default", () => {
  const types = readFileSync(join(DIST, 'index.d.ts'), 'utf8');
  expect(types).toMatch(/\/\*\* Shows the number of stashes\. Default `true`\. \*\/\s+stash: boolean/);
  expect(types).toMatch(/\/\*\* [^\n]*compaction\. Default `70`\. \*\/\s+warningAt/);
});
