import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from './sandbox';

test.each(['minimal', 'standard', 'full'])(
  'the config written for %s draws what that preset does',
  async (preset) => {
    const { run, frame, write, home } = sandbox();
    const look = { theme: 'tokyo-night', style: 'capsule', glyphs: 'ascii' };
    const flags = ['--preset', preset, '--theme', 'Tokyo Night', '--style', 'capsule', '--glyphs', 'ascii'];
    expect((await run(['init', ...flags])).stdout).toContain('Wrote');
    expect(readFileSync(join(home, 'statusline.config.ts'), 'utf8')).toMatch(/^\/\/\/ <reference/);

    const env = { NO_COLOR: undefined };
    const written = await frame({ env, args: ['--now', '1800000000000'] });
    const named = await frame({
      env,
      args: ['--now', '1800000000000', '--config', write('c.json', { preset, ...look })],
    });
    expect(written.lines).toEqual(named.lines);
    expect(written.segments.map(({ name }) => name)).toEqual(named.segments.map(({ name }) => name));
  },
);

test('a config of any kind is replaced only with --force, and every old one is kept', async () => {
  const { run, write, home } = sandbox();
  write('home/statusline.config.yaml', 'theme: nord');
  const refused = await run(['init', '--yes']);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toContain('statusline.config.yaml already exists. Add --force');

  for (let times = 0; times < 3; times++) await run(['init', '--force']);
  expect(
    readdirSync(home)
      .filter((name) => name.startsWith('statusline'))
      .sort(),
  ).toEqual(['ts', 'ts.bak', 'ts.bak2', 'yaml.bak'].map((ending) => `statusline.config.${ending}`));
  expect(readFileSync(join(home, 'statusline.config.yaml.bak'), 'utf8')).toBe('theme: nord');
});

test('--project writes in the current folder, and says to trust it', async () => {
  const { run, project } = sandbox();
  expect((await run(['init', '--project'])).stdout).toContain(' trust');
  expect(readFileSync(join(project, 'statusline.config.ts'), 'utf8')).toMatch(
    /^\/\/\/ <reference path="\.\/\.claude/,
  );
});

test('a mistyped choice gets the nearest name, and nothing is written', async () => {
  const { run, home } = sandbox();
  const { code, stderr } = await run(['init', '--theme', 'catpuccin']);
  expect(code).toBe(1);
  expect(stderr).toContain('Did you mean "catppuccin"?');
  expect(readdirSync(home)).not.toContain('statusline.config.ts');
});
