import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { launcherScript } from '../packages/cli/src/install/launcher';
import { savedCommand } from '../packages/cli/src/install/shell';
import { BIN, isPosix, PATIENT, sandbox } from './sandbox';

const locate = (name) => spawnSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).stdout.trim();
/** `STATUSLINE_TEST_SHELL` adds one by its path, such as macOS's bash 3.2. */
const SHELLS = isPosix
  ? [
      process.platform === 'linux' ? 'dash' : 'sh',
      'bash',
      'busybox',

      process.env.STATUSLINE_TEST_SHELL ?? '',
    ].filter((name) => name && locate(name))
  : [];

const CONFIG = `import fs from 'node:fs';
  import { cost, defineSegment, model } from 'statusline-kit';
  const probe = defineSegment({
    name: 'probe',
    async load({ env, input }) {
      fs.writeFileSync('seen.json', JSON.stringify({ pid: process.pid, word: env.WORD, name: input.session_name }));
      while (env.WAIT && !fs.existsSync('go')) await new Promise((resolve) => setTimeout(resolve, 20));
    },
    render: () => '',
  });
  export default { budgetMs: 30000, lines: [[model(), probe()], [cost()]] };`;

/** A window whose Node is a script that counts its starts. */
function windowUnder(shell) {
  const box = sandbox();
  const starts = box.write('starts', '');
  const node = box.write(
    "it's/v1/bin/node",
    `#!/bin/sh\nprintf x >>'${starts}'\nexec '${process.execPath}' "$@"\n`,
  );
  chmodSync(node, 0o755);
  const launcher = box.write('launcher.sh', launcherScript(dirname(BIN), node));
  // By this name, each of them keeps to POSIX.
  const sh = join(box.root, 'sh');
  symlinkSync(locate(shell), sh);
  box.write('home/statusline.config.mjs', CONFIG);

  const start = ({ env = {}, stdin = box.input() } = {}) =>
    box.start(sh, ['-c', savedCommand({ launcher, script: '' }, 'sh')], { stdin, env });

  async function tick(options?) {
    const before = readFileSync(starts, 'utf8');
    const ended = await start(options).ended;
    expect(ended).toMatchObject({ code: 0, stderr: '' });
    return { text: ended.stdout, startedNode: readFileSync(starts, 'utf8') !== before };
  }

  const warm = (options?) => expect.poll(async () => (await tick(options)).startedNode, PATIENT).toBe(false);
  const seen = () => JSON.parse(readFileSync(join(box.project, 'seen.json'), 'utf8'));
  return { ...box, node, start, tick, warm, seen };
}

const FRAME = 'Opus 5.6\n$0.42\n';

describe.each(SHELLS)('under %s, the launcher', (shell) => {
  test.each([{}, { CLAUDE_PID: String(process.pid) }])(
    'gets a fresh frame with no Node, given %j',
    async (env) => {
      const { tick, warm, input } = windowUnder(shell);
      expect(await tick({ env })).toEqual({ text: FRAME, startedNode: true });
      await warm({ env });
      const stdin = input({ cost: { total_cost_usd: 1.5 }, model: { display_name: '機能 \\n %s $x' } });
      expect(await tick({ env, stdin })).toEqual({ text: '機能 \\n %s $x\n$1.50\n', startedNode: false });
    },
  );

  const locales = ['C', process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'];
  test.each(locales)(
    'passes on any environment and any text as they are, in the locale %s',
    async (LC_ALL) => {
      const { tick, warm, input, seen } = windowUnder(shell);
      await warm();
      const word = `a'b"c\\d $(e) \`f\` é 상태\t\x1b\nexport WORD='wrong'\n`;
      const name = '$(exit 1) * `x` 상태'.repeat(500);
      expect(
        (await tick({ env: { WORD: word, LC_ALL }, stdin: input({ session_name: name }) })).startedNode,
      ).toBe(false);
      expect(seen()).toMatchObject({ word, name });
    },
  );

  test('passes on input that is not one line of JSON', async () => {
    const { tick, input, warm } = windowUnder(shell);
    const env = { CLAUDE_PID: String(process.pid) };
    await warm({ env });
    for (const stdin of [
      JSON.stringify(JSON.parse(input()), null, 2),
      `\n${input()}`,
      input().trim(),
      input({ session_name: 'x'.repeat(200_000) }),
    ])
      expect((await tick({ env, stdin })).text).toBe(FRAME);
    expect((await tick({ env, stdin: '' })).text).toMatch(/no input/);
  });

  test('gives each of the runs that overlap its own frame', async () => {
    const { tick, warm, input } = windowUnder(shell);
    await warm();
    const names = Array.from({ length: 6 }, (_, index) => `Model ${index}`);
    const runs = await Promise.all(
      names.map((name) => tick({ stdin: input({ model: { display_name: name } }) })),
    );
    expect(runs.map(({ text }) => text.split('\n')[0])).toEqual(names);
  });

  test("does not print a cancelled run's frame, and is quick again afterwards", async () => {
    const { start, tick, warm, input, write, project, seen } = windowUnder(shell);
    await warm();
    const { child, ended } = start({
      env: { WAIT: '1', WORD: 'cancelled' },
      stdin: input({ model: { display_name: 'Old' } }),
    });
    await vi.waitFor(() => expect(seen().word).toBe('cancelled'), PATIENT);
    child.kill('SIGKILL');
    await ended;
    write(join(project, 'go'), '');
    expect((await tick()).text).toBe(FRAME);
    await warm();
    expect((await tick()).text).toBe(FRAME);
  });

  test('finishes setting up an engine whose first client was cancelled', async () => {
    const { run, tick, input, write, state, engineFolder } = windowUnder(shell);
    const cancel = write(
      'cancel.cjs',
      `const children = require('node:child_process');
      const { spawn } = children;
      if (process.argv[1].endsWith('statusline.cjs'))
        children.spawn = (...args) => spawn(...args) && process.kill(process.pid, 'SIGKILL');`,
    );
    const cancelled = await run([], { stdin: input(), env: { NODE_OPTIONS: `--require "${cancel}"` } });
    expect(cancelled).toMatchObject({ code: null, stdout: '' });
    await vi.waitFor(() => expect(existsSync(join(engineFolder(), 'fifo', 'in'))).toBe(true), PATIENT);
    expect(await tick()).toEqual({ text: FRAME, startedNode: false });
    // The same step keeps its memory small.
    await expect
      .poll(() => existsSync(join(state, 'cache', 'statusline-kit-engine-code')), PATIENT)
      .toBe(true);
  });

  test('loses no frame to an engine that is killed, before a request or during it', async () => {
    const { start, tick, warm, seen, write } = windowUnder(shell);
    await warm();
    process.kill(seen().pid, 'SIGKILL');
    expect((await tick()).text).toBe(FRAME);
    await warm();
    const { ended } = start({ env: { WAIT: '1', WORD: 'waiting' } });
    await vi.waitFor(() => expect(seen().word).toBe('waiting'), PATIENT);
    process.kill(seen().pid, 'SIGKILL');
    write('project/go', '');
    expect(await ended).toEqual({ code: 0, stdout: FRAME, stderr: '' });
  });

  test('loses at most one frame to an engine that is frozen', async () => {
    const { start, tick, warm, seen, engineFolder } = windowUnder(shell);
    await warm();
    const folder = engineFolder();
    await expect.poll(() => existsSync(join(folder, 'fifo', 'taken'))).toBe(false);
    process.kill(seen().pid, 'SIGSTOP');
    const { child } = start();
    await expect.poll(() => existsSync(join(folder, 'fifo', 'taken')), PATIENT).toBe(true);
    child.kill('SIGTERM');
    expect((await tick()).text).toBe(FRAME);
  });

  test.each([
    [
      'a new version has replaced its folder',
      ({ node }) => rmSync(dirname(dirname(node)), { recursive: true }),
    ],
    ['it no longer starts', ({ node, write }) => write(node, '#!/bin/sh\nexit 134\n')],
  ])('finds another Node when %s', async (_, breakNode) => {
    const window = windowUnder(shell);
    chmodSync(window.write("it's/v2/bin/node", readFileSync(window.node, 'utf8')), 0o755);
    breakNode(window);
    const env = { PATH: join(window.root, 'bare') };
    expect(await window.tick({ env })).toEqual({ text: FRAME, startedNode: true });
    await window.warm({ env });
  });
});
