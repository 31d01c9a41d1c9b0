import { join } from 'node:path';
import { expect, test } from 'vitest';
import { appendRecord, FIVE_SEGMENTS, FULL_PRESET, hostInput, MB, writeTranscript } from '../bench/world';
import { BIN, ROOT, sandbox } from './sandbox';

const SLOW_TO_LOAD = /NativeModule (child_process|crypto|net|os|perf_hooks|stream|tty|worker_threads|zlib)$/;

function watchedWindow(config) {
  const box = sandbox();
  box.write('home/statusline.config.ts', config);
  box.git('init');
  writeTranscript(box.transcript, { bytes: 20 * MB, compacted: false, running: true });
  const now = Date.now();
  const stdin = hostInput({ session: 's', project: box.project, transcript: box.transcript, startedAt: now });

  /** One refresh, with the clock held still so that no cache expires. */
  async function spy() {
    const args = ['--require', join(ROOT, 'test/fixtures/spy.cjs'), BIN, '--now', String(now)];
    const { stderr } = await box.start(process.execPath, args, { stdin, env: { NO_COLOR: undefined } }).ended;
    await box.settled();
    return JSON.parse(stderr);
  }
  return { spy, append: () => appendRecord(box.transcript, 'new') };
}

test.each([
  ['the five core segments', FIVE_SEGMENTS],
  ['the full preset', FULL_PRESET],
])('a refresh with %s reads only the tail, and loads nothing slow', async (_, config) => {
  const { spy, append } = watchedWindow(config);
  expect((await spy()).bytes).toBeLessThan(5 * MB);
  await spy();
  await spy();
  append();
  const { bytes, builtIns, files } = await spy();
  expect(bytes).toBeGreaterThan(600);
  expect(bytes).toBeLessThan(16_000);
  expect(files).toEqual(['spy.cjs', 'statusline.cjs']);
  expect(builtIns.filter((name) => SLOW_TO_LOAD.test(name))).toEqual([]);
});

test('the transcript is not read when no segment asks for it', async () => {
  const { spy } = watchedWindow(
    `import { model } from 'statusline-kit'; export default { lines: [[model()]] };`,
  );
  expect((await spy()).bytes).toBe(0);
});
