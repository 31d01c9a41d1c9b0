import { spawnSync } from 'node:child_process';
import { appendFileSync, chmodSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { transcript } from 'statusline-kit/testing';
import { describe, expect, test, vi } from 'vitest';
import { launcherScript } from '../packages/cli/src/launcher/script';
import { BIN, isPosix, sandbox } from './sandbox';

const locate = (name) => spawnSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).stdout.trim();
const SHELLS = isPosix ? ['dash', 'bash', 'busybox'].filter(locate) : [];

const config = (lines) => `import * as kit from 'statusline-kit';
  const { contextBar, cost, defineSegment, eta, git, model, text } = kit;
  export default { lines: ${lines} };`;
const STANDARD = config('[[model(), git({ ttlMs: 600_000 }), cost()], [eta()], [contextBar()]]');

/** A window whose Node is a script that counts its starts. */
function windowUnder(shell, source = STANDARD, { searchFrom = 'home' } = {}) {
  const box = sandbox();
  const starts = box.write('starts', '');
  const node = box.write(
    "it's/v1/bin/node",
    `#!/bin/sh\nprintf x >>'${starts}'\nexec '${process.execPath}' "$@"\n`,
  );
  chmodSync(node, 0o755);
  const launcher = box.write('launcher.sh', launcherScript({ node, entry: BIN, state: box.state }));
  const [file, ...args] = shell === 'busybox' ? [locate(shell), 'sh'] : [locate(shell)];
  box.write('home/statusline.config.ts', source);
  box.git('init', '-b', 'main');

  // From the project, the search for a config would watch the temporary folder, which other programs change.
  const workspace = { current_dir: box.project, project_dir: box[searchFrom] };

  async function tick({ clock = 60_000, usd = 0.42, env = {}, stdin = undefined } = {}) {
    const before = readFileSync(starts, 'utf8');
    const cost = { total_cost_usd: usd, total_duration_ms: clock, total_lines_added: 1 };
    const input = stdin ?? box.input({ cost, workspace });
    const ended = await box.start(file, [...args, launcher], {
      stdin: input,
      env: { CLAUDE_PID: '7', ...env },
    }).ended;
    expect(ended).toMatchObject({ code: 0, stderr: '' });
    return { text: ended.stdout, startedNode: readFileSync(starts, 'utf8') !== before };
  }

  /** Refreshes until one needs no Node. Some shells compare file times in whole seconds. */
  const untilIdle = () =>
    vi.waitFor(
      async () => {
        await box.settled();
        const { text, startedNode } = await tick();
        if (startedNode) throw new Error('It is still starting Node');
        return text;
      },
      { timeout: 40_000, interval: 100 },
    );
  return { ...box, node, tick, untilIdle };
}

describe.each(SHELLS)('under %s, the launcher', (shell) => {
  test('reprints the frame while only the clock moves, until it expires', async () => {
    const { tick, untilIdle } = windowUnder(shell);
    const text = await untilIdle();
    expect(text).toMatch(/Opus 5\.6.*main/);
    expect(await tick({ clock: 60_900 })).toEqual({ text, startedNode: false });
    expect(await tick({ clock: 71_000 })).toEqual({ text, startedNode: true });
  });

  test('shows each change that it can see at once', async () => {
    const window = windowUnder(shell, STANDARD, { searchFrom: 'project' });
    const { tick, write } = window;
    async function changes(change, expected, options = {}) {
      const before = await window.untilIdle();
      expect(before).not.toMatch(expected);
      change();
      expect((await tick(options)).text).toMatch(expected);
    }
    await changes(() => {}, /\$1\.50/, { usd: 1.5 });
    await changes(() => {}, /^.{1,10}$/m, { env: { COLUMNS: '14' } });
    await changes(() => window.git('switch', '-c', 'topic'), /topic/);
    const turn = transcript({ startAt: Date.now() - 90_000 })
      .prompt()
      .wait(60_000)
      .text()
      .end();
    await changes(() => write(window.transcript, turn.toString()), /done/);
    await changes(
      () =>
        appendFileSync(
          window.transcript,
          transcript({ startAt: Date.now() }).prompt().interrupt().toString(),
        ),
      /stopped/,
    );
    await changes(() => write('home/statusline.config.ts', config('[[text({ text: "edited" })]]')), /edited/);
    await changes(
      () => write('project/statusline.config.json', { lines: [[{ use: 'text', text: 'nearer' }]] }),
      /nearer/,
    );
  });

  test("follows the host's status file", async () => {
    const status = `defineSegment({ name: 's', load: ({ host }) => host.status()?.state ?? 'none', render: ({ data }) => data })()`;
    const { tick, untilIdle, write } = windowUnder(shell, config(`[[${status}]]`));
    for (const state of ['busy', 'idle']) {
      await untilIdle();
      write('home/.claude/sessions/7.json', { sessionId: 'session-1', status: state });
      expect((await tick()).text).toBe(`${state}\n`);
    }
  });

  test('keeps a countdown moving', async () => {
    const left = `defineSegment({ name: 'c', render: ({ input }) => Math.ceil((122_500 - input.cost.total_duration_ms) / 60_000) })()`;
    const { tick, untilIdle } = windowUnder(shell, config(`[[${left}]]`));
    expect(await untilIdle()).toBe('2\n');
    expect((await tick({ clock: 62_600 })).text).toBe('1\n');
  });

  test('shows a background result as soon as it lands', async () => {
    const compute = `async () => { while (!files.stat(cwd + '/../go/now')) await new Promise((r) => setTimeout(r, 20)); return 'ready'; }`;
    const load = `({ cache, files, cwd }) => cache('k', { ttlMs: 60_000, fallback: 'waiting' }, ${compute})`;
    const window = windowUnder(
      shell,
      config(`[[defineSegment({ name: 'b', load: ${load}, render: ({ data }) => data })()]]`),
    );
    window.write('go/later', '');
    await vi.waitFor(
      async () => expect(await window.tick()).toEqual({ text: 'waiting\n', startedNode: false }),
      { timeout: 15_000 },
    );
    window.write('go/now', '');
    await window.settled();
    expect((await window.tick()).text).toBe('ready\n');
  });

  test('renews a cached value that is due without making the host wait', async () => {
    const load = `({ cache, cwd }) => cache('k', { ttlMs: 3000 }, () => readFileSync(cwd + '/../note', 'utf8'))`;
    const note = `defineSegment({ name: 'n', ttlMs: 60_000, load: ${load}, render: ({ data }) => data })()`;
    const window = windowUnder(shell, `import { readFileSync } from 'node:fs'; ${config(`[[${note}]]`)}`);
    window.write('note', 'before');
    expect(await window.untilIdle()).toBe('before\n');
    window.write('note', 'after');
    await sleep(3100);
    expect((await window.tick({ clock: 63_000 })).text).toBe('before\n');
    const frame = join(window.state, 'sessions', 'session-1', 'frame');
    await vi.waitFor(() => expect(readFileSync(frame, 'utf8')).toContain('=after'), { timeout: 20_000 });
  });

  test('passes on input that is not one line of JSON', async () => {
    const { tick, input } = windowUnder(shell);
    expect((await tick({ stdin: JSON.stringify(JSON.parse(input()), null, 2) })).text).toMatch(/Opus 5\.6/);
    expect((await tick({ stdin: input({ session_name: '$(exit 1) * `x`'.repeat(9000) }) })).text).toMatch(
      /Opus 5\.6/,
    );
    expect((await tick({ stdin: '' })).text).toMatch(/no input/);
  });

  test('does not print a damaged frame', async () => {
    const { tick, untilIdle, state, write } = windowUnder(shell);
    const text = await untilIdle();
    const frame = join(state, 'sessions', 'session-1', 'frame');
    write(frame, readFileSync(frame, 'utf8').replace('=Opus', '=\x1b[2J'));
    expect((await tick()).text).toBe(text);
  });

  test('finds Node again when a new version has replaced its folder', async () => {
    const { tick, node, write, root, settled } = windowUnder(shell);
    chmodSync(write("it's/v2/bin/node", readFileSync(node, 'utf8')), 0o755);
    rmSync(dirname(dirname(node)), { recursive: true });
    const { text, startedNode } = await tick({ env: { PATH: join(root, 'bare') } });
    expect(text).toMatch(/Opus 5\.6/);
    expect(startedNode).toBe(true);
    await settled();
  });
});
