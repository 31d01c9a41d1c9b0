import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { spawn } from '@lydell/node-pty';
import { describe, expect, test } from 'vitest';
import { BIN, isPosix, sandbox } from './sandbox';

const CONFIG = "import { text } from 'statusline-kit';\nexport default { lines: [text({ text: 'team' })] };";

/** A user whose PATH holds Node and `~/.local/bin`, in a project with a config that waits for trust. */
function user() {
  const box = sandbox();
  const bin = join(box.home, '.local', 'bin');
  const system = join(box.root, 'system');
  mkdirSync(system);
  symlinkSync(process.execPath, join(system, 'node'));
  box.env.PATH = [bin, system].join(delimiter);
  box.env.STATUSLINE_ENGINE = 'off';
  box.write('project/statusline.config.ts', CONFIG);
  return {
    ...box,
    link: join(bin, 'statusline'),
    type: (command) => box.start('/bin/sh', ['-c', command]).ended,
    hint: async (env = {}) => /run (.*)$/.exec((await box.frame({ env })).lines.at(-1))[1],
  };
}

describe.runIf(isPosix)('after install', () => {
  test.each(['120', '60'])('the hint in a frame of %s columns is whole, and runs', async (COLUMNS) => {
    const { run, hint, type, frame, link } = user();
    expect((await run(['install'])).stdout).toContain('install --link');
    expect(existsSync(link)).toBe(false);
    expect(await type(await hint({ COLUMNS }))).toMatchObject({ code: 0 });
    expect((await frame()).lines).toEqual(['team']);
  });

  test("a second profile's hint works on that profile, in a shell that does not name it", async () => {
    const { run, hint, type, frame, home } = user();
    const env = { CLAUDE_CONFIG_DIR: join(home, 'my work') };
    await run(['install', '--link']);
    await run(['install', '--link'], { env });
    await type(await hint(env));
    expect((await frame({ env })).lines).toEqual(['team']);
    expect(await hint()).toBe('statusline trust');
  });

  test('--link makes the short name run, until uninstall removes the link', async () => {
    const { run, hint, type, link, root } = user();
    expect((await run(['install', '--link'])).stdout).toMatch(/^ {2}statusline doctor/m);
    expect(await hint()).toBe('statusline trust');
    expect((await type('statusline --version')).stdout).toMatch(/^\d+\.\d+/);
    const env = { PATH: join(root, 'system') };
    await run(['install'], { env });
    expect((await run(['uninstall'], { env })).stdout).toContain('Removed the link');
    expect(existsSync(link)).toBe(false);
  });

  test.each([
    ['y', true],
    ['n', false],
  ])('at a terminal it offers the link, and "%s" decides', async (key, isLinked) => {
    const { env, project, link } = user();
    const terminal = spawn(process.execPath, [BIN, 'install'], { cwd: project, env });
    let unanswered = '';
    terminal.onData((text) => {
      unanswered += text;
      if (!/Yes.*No/s.test(unanswered)) return;
      // Any other question is declined.
      terminal.write(unanswered.includes('.local/bin/statusline') ? key : 'n');
      unanswered = '';
    });
    expect(await new Promise((done) => terminal.onExit(done))).toMatchObject({ exitCode: 0 });
    expect(existsSync(link)).toBe(isLinked);
  });

  test('a hint goes back to the full form when the link is gone', async () => {
    const { run, hint, link } = user();
    await run(['install', '--link']);
    rmSync(link);
    expect(await hint()).toBe('node ~/.claude/statusline/statusline.cjs trust');
  });

  test("the user's own program of that name is neither replaced, named nor removed", async () => {
    const { run, hint, link, write } = user();
    write(link, '# not statusline-kit');
    expect((await run(['install', '--link'])).stdout).toContain('has that name already');
    expect(await hint()).toMatch(/^node /);
    await run(['uninstall']);
    expect(readFileSync(link, 'utf8')).toBe('# not statusline-kit');
  });

  test('errors and reports name the command in full too', async () => {
    const { run, write } = user();
    await run(['install']);
    write('project/statusline.config.ts', `import 'statusline-segment-sky';\n${CONFIG}`);
    const refused = await run(['trust']);
    expect(refused).toMatchObject({ code: 1, stdout: '' });
    expect(refused.stderr).toContain(
      'Run: node ~/.claude/statusline/statusline.cjs add statusline-segment-sky',
    );
    for (const args of [['trust'], ['doctor'], ['--help']]) {
      const { stdout, stderr } = await run(args);
      expect(stdout + stderr).not.toMatch(/[ "]statusline (add|trust|install|doctor|preview)\b/);
    }
  });
});
