import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { removePath } from '@statusline-kit/core/internal';
import { listEngines } from '@statusline-kit/engine';
import { transcript } from 'statusline-kit/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isPosix, isRunning, PATIENT, sandbox } from './sandbox';

const config = (load) => `import { defineSegment, model } from 'statusline-kit';
  const evaluatedAt = Date.now();
  const probe = defineSegment({ name: 'probe', load: ${load}, render: ({ data }) => String(data) });
  export default { budgetMs: 5000, lines: [[probe(), model()]] };`;

/** A sandbox whose first segment gives the id of the process that draws it. */
function window(load = '() => process.pid') {
  const box = sandbox();
  box.write('home/statusline.config.mjs', config(load));
  const probe = async (options?) => (await box.frame(options)).segments[0].data;
  return { ...box, probe };
}

function host() {
  const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  onTestFinished(() => void child.kill());
  return { child, env: { CLAUDE_PID: String(child.pid) } };
}

const expectGone = (pid) => expect.poll(() => isRunning(pid), PATIENT).toBe(false);

describe('one engine', () => {
  test("serves a window's refreshes, and another serves the next window", async () => {
    const { probe } = window();
    const first = await probe();
    expect(await probe()).toBe(first);
    expect(await probe({ input: { session_id: 'other' } })).not.toBe(first);
  });

  test('is left by first frames that race, each of which gets its own frame', async () => {
    const box = window();
    const names = Array.from({ length: 8 }, (_, index) => `Model ${index}`);
    const frames = await Promise.all(
      names.map((name) => box.frame({ input: { model: { display_name: name } } })),
    );
    expect(frames.map(({ segments }) => segments[1].text)).toEqual(names);
    expect(await listEngines(box.state)).toHaveLength(1);
  });

  test('follows its window into a new session and folder, with their config and trust', async () => {
    const box = window('({ input }) => [input.session_id, process.cwd()]');
    const { env } = host();
    await box.probe({ env });
    const moved = (folder) => {
      const cwd = join(box.root, folder);
      return {
        env,
        cwd,
        input: { session_id: folder, cwd, workspace: { current_dir: cwd, project_dir: cwd } },
      };
    };
    box.write('plain/statusline.config.json', { lines: [[{ use: 'text', text: 'its own' }]] });
    box.write('strange/statusline.config.mjs', config('() => "untrusted"'));
    expect((await box.frame(moved('plain'))).lines).toEqual(['its own']);
    const strange = await box.frame(moved('strange'));
    expect(strange.segments[0].data).toEqual(['strange', join(box.root, 'strange')]);
    expect(strange.lines.at(-1)).toContain('is not trusted');
    expect(await listEngines(box.state)).toHaveLength(1);
  });

  test.runIf(isPosix)('can be reached by its owner alone, and stores no environment', async () => {
    const box = window();
    await box.probe({ env: { ANTHROPIC_API_KEY: 'very-secret' } });
    const folder = box.engineFolder();
    expect(statSync(folder).mode & 0o777).toBe(0o700);
    await box.run(['stop']);
    expect(existsSync(folder)).toBe(false);
    const stored = readdirSync(box.state, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    expect(
      stored.map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8')).join(),
    ).not.toContain('very-secret');
  });

  test('works where the paths of the profile and the temporary folders are too long for a socket', async () => {
    const box = window();
    const long = dirname(box.write(`${'p'.repeat(150)}/empty`, ''));
    const env = { CLAUDE_CONFIG_DIR: long, TMPDIR: long, XDG_RUNTIME_DIR: long };
    expect(await box.probe({ env })).toBe(await box.probe({ env }));
  });
});

describe('a change made before a request is in its answer:', () => {
  test('the environment and the time zone', async () => {
    const { probe } = window('({ env }) => [env.WORD, process.env.WORD, new Date(0).getHours()].join()');
    expect(await probe({ env: { WORD: 'a', TZ: 'UTC' } })).toBe('a,a,0');
    expect(await probe({ env: { TZ: 'Asia/Seoul' } })).toBe(',,9');
  });

  test('the config, even by an edit of the same size', async () => {
    const box = window();
    for (const word of ['one', 'two', 'six']) {
      box.write('home/statusline.config.json', { lines: [[{ use: 'text', text: word }]] });
      rmSync(join(box.home, 'statusline.config.mjs'), { force: true });
      expect((await box.frame()).lines).toEqual([word]);
    }
  });

  test("the transcript, the host's status and the branch", async () => {
    const box = sandbox();
    const { child, env } = host();
    box.git('init', '-b', 'main');
    box.write('home/statusline.config.json', { budgetMs: 5000, lines: [['git', 'eta']] });
    const seen = async () => (await box.frame({ env })).segments.map(({ data }) => data.branch ?? data.state);
    expect(await seen()).toEqual(['main', 'idle']);
    box.git('switch', '-c', 'topic');
    appendFileSync(box.transcript, String(transcript({ startAt: Date.now() - 60_000 }).prompt()));
    expect(await seen()).toEqual(['topic', 'running']);
    box.write(`home/.claude/sessions/${child.pid}.json`, {
      status: 'idle',
      statusUpdatedAt: Date.now() - 30_000,
    });
    expect(await seen()).toEqual(['topic', 'stopped']);
  });
});

describe("a config's top level", () => {
  const counting = (more = '') => `import fs from 'node:fs';
    import { defineConfig, defineSegment } from 'statusline-kit';
    let loads = 0;
    let calls = 0;
    ${more}
    const probe = defineSegment({ name: 'probe', load: () => ({ loads: ++loads, calls, pid: process.pid }), render: () => '' });
    export default defineConfig(() => (calls++, { budgetMs: 5000, lines: [[probe()]] }));`;

  test('runs once, while the function that it exports is called again', async () => {
    const box = window();
    box.write('home/statusline.config.mjs', counting());
    let frames = 0;
    const next = async () => ({ frames: ++frames, ...(await box.probe()) });
    await expect.poll(async () => (await next()).calls, { ...PATIENT, interval: 1000 }).toBeGreaterThan(1);
    const last = await next();
    expect(last.loads).toBe(last.frames);
  });

  test('leaves nothing running when the config is edited', async () => {
    const box = window();
    box.write('home/statusline.config.mjs', counting('setInterval(() => {}, 1000);'));
    const { pid } = await box.probe();
    box.write('home/statusline.config.mjs', counting('fs.watch(".");'));
    expect(await box.probe()).toMatchObject({ loads: 1, calls: 1 });
    await expectGone(pid);
  });

  test('runs again when a variable that it read has changed, and for no other', async () => {
    const box = window('() => [word, evaluatedAt]');
    appendFileSync(join(box.home, 'statusline.config.mjs'), 'const word = process.env.WORD;');
    const first = await box.probe({ env: { WORD: 'a' } });
    expect(await box.probe({ env: { WORD: 'a', OTHER: '1' } })).toEqual(first);
    expect((await box.probe({ env: { WORD: 'b' } }))[0]).toBe('b');
  });
});

test('a config can set the time zone and the environment, and a segment can change folder', async () => {
  const box = window(
    `({ env, cwd }) => (process.chdir(cwd + '/..'), [env.TZ, new Date(0).getHours(), process.cwd()])`,
  );
  appendFileSync(join(box.home, 'statusline.config.mjs'), `process.env.TZ = 'Asia/Tokyo';`);
  expect(await box.probe()).toEqual(['Asia/Tokyo', 9, box.root]);
});

describe('an engine leaves', () => {
  test('when its host ends', async () => {
    const box = window();
    const { child, env } = host();
    const pid = await box.probe({ env });
    child.kill();
    await expectGone(pid);
    expect(readdirSync(join(box.state, 'engines'))).toEqual([]);
  });

  test('when it has no host and is not asked', async () => {
    await expectGone(await window().probe());
  });

  test('when its state folder is removed', async () => {
    const box = window();
    const pid = await box.probe({ env: host().env });
    removePath(box.state);
    await expectGone(pid);
  });

  test.each(['stop', 'install', 'uninstall'])('on %s', async (command) => {
    const box = window();
    const pid = await box.probe({ env: host().env });
    expect((await box.run([command])).code).toBe(0);
    expect(await listEngines(box.state)).toEqual([]);
    await expectGone(pid);
  });

  test('on uninstall, when a last refresh has started it anew', async () => {
    const box = window();
    const { env } = host();
    const first = await box.probe({ env });
    const uninstalling = box.run(['uninstall']);
    await expectGone(first);
    const second = await box.probe({ env });
    expect((await uninstalling).code).toBe(0);
    await expectGone(second);
  });

  test.runIf(isPosix)('on stop, even when it is frozen', async () => {
    const box = window();
    const pid = await box.probe({ env: host().env });
    process.kill(pid, 'SIGSTOP');
    expect((await box.run(['stop'])).stdout).toMatch(/Stopped 1 engine/);
    await expectGone(pid);
  });

  test('after one frame when it is turned off, and that frame waits for slow work', async () => {
    const box = window('({ cache }) => cache("pid", { ttlMs: 5000, fallback: null }, () => process.pid)');
    const pid = await box.probe({ env: { STATUSLINE_ENGINE: 'off' } });
    expect(pid).toBeGreaterThan(0);
    expect(existsSync(join(box.state, 'engines'))).toBe(false);
    await expectGone(pid);
  });
});

test.each(['SIGKILL', ...(isPosix ? ['SIGSTOP'] : [])])(
  'after %s, the next refresh has a new engine',
  async (signal) => {
    const box = window();
    const pid = await box.probe();
    process.kill(pid, signal);
    const next = await box.probe();
    expect([next > 0, next === pid]).toEqual([true, false]);
    await expectGone(pid);
  },
);

test('doctor lists the engines, with their memory and last error', async () => {
  const box = window('() => { throw new Error("no luck"); }');
  const { child, env } = host();
  await box.frame({ env });
  const { stdout } = await box.run(['doctor']);
  expect(stdout).toMatch(
    new RegExp(`Engine \\d+, for Claude Code ${child.pid}: \\d+ MiB.*\\n.*probe: no luck`),
  );
  expect(await listEngines(box.state)).toHaveLength(1);
});
