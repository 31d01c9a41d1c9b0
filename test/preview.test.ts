import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BIN, isPosix, sandbox } from './sandbox';

const rowsOf = (stdout) => stdout.split('\n').filter((line) => line.startsWith('  '));
const saying = (text) => ({ lines: [[{ use: 'text', text }]] });

test('draws every situation, and leaves no history, ledger or scratch folder behind', async () => {
  const { run, write, root, state } = sandbox();
  write('home/statusline.config.json', { preset: 'full' });
  const scratch = join(root, 'scratch');
  mkdirSync(scratch);
  const { code, stdout } = await run(['preview'], { env: { TMPDIR: scratch, TEMP: scratch } });
  expect(code).toBe(0);
  expect(stdout).toMatch(/the home config.*idle.*mid-turn.*npm test.*near-compaction.*80%.*narrow/s);
  expect(['data', 'sessions'].filter((name) => existsSync(join(state, name)))).toEqual([]);
  expect(readdirSync(scratch)).toEqual([]);
});

test('with ASCII glyphs the full preset is wholly ASCII in every situation', async () => {
  const { run, write } = sandbox();
  write('home/statusline.config.json', { preset: 'full', glyphs: 'ascii' });
  expect((await run(['preview'])).stdout).toMatch(/^[\n -~]{1000,}$/);
});

test('--width is the width of the terminal', async () => {
  const { stdout } = await sandbox().run(['preview', 'Mid-Turn', '--width', '60']);
  const widest = Math.max(...rowsOf(stdout).map((row) => row.length));
  expect([widest > 50, widest <= 58]).toEqual([true, true]);
});

test.each([
  [['midturn'], 'Did you mean "mid-turn"?'],
  [['--width', 'wide'], 'Give a number of columns'],
  [['--svg', 'idle'], 'Try --svg preview.svg'],
  [['latest'], 'There is no session'],
  [['--config', 'missing.ts'], 'missing.ts'],
])('%j fails and says why', async (args, message) => {
  const { code, stderr } = await sandbox().run(['preview', ...args]);
  expect(code).toBe(1);
  expect(stderr).toContain(message);
});

test("gives a failing segment's error, and ends although it left a timer running", async () => {
  const { run, write } = sandbox();
  const config = write(
    'broken.config.ts',
    `import { defineSegment, model } from 'statusline-kit';
    const odd = defineSegment({ name: 'odd', load: () => (setInterval(() => {}, 50), 1), render: () => ({ txt: 1 }) });
    export default { lines: [[model(), odd()]] };`,
  );
  const { code, stdout, stderr } = await run(['preview', 'idle', '--config', config]);
  expect(stdout).toContain('Opus 5.6 high · ✗ odd');
  expect(stderr).toContain('render returned an object with txt');
  expect(code).toBe(1);
});

test('a segment that never answers is named, and a missing package is named once', async () => {
  const { run, write } = sandbox();
  write(
    'home/statusline.config.ts',
    `import { defineSegment } from 'statusline-kit';
    import moon from 'statusline-segment-moon';
    const stuck = defineSegment({ name: 'stuck', load: () => new Promise(() => {}), render: () => '' });
    export default { lines: [[stuck(), moon()]] };`,
  );
  const { code, stderr } = await run(['preview']);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringContaining('"statusline-segment-moon" is not installed'),
    expect.stringContaining('stuck: gave no answer'),
  ]);
  expect(code).toBe(1);
});

function recordSession({ write, project }, model = 'claude-sonnet-5') {
  const session = transcript({ startAt: Date.now() })
    .record({ type: 'system', cwd: project })
    .prompt()
    .text('Done.', { model, usage: { cacheRead: 64_000 } })
    .end();
  return write('home/.claude/projects/project/session-1.jsonl', session.toString());
}

test('latest draws what the newest transcript tells', async () => {
  const box = sandbox();
  recordSession(box);
  const { stdout } = await box.run(['preview', 'latest']);
  expect(stdout).toMatch(/from its transcript.*sonnet.*64k/is);
  expect(stdout).not.toContain('$');
});

test.runIf(isPosix)('latest uses what Claude Code last sent to the installed status line', async () => {
  const box = sandbox();
  box.write('home/statusline.config.json', { lines: [['model', 'cost']] });
  const cost = { total_cost_usd: 1.25, total_duration_ms: 60_000, total_lines_added: 0 };
  await box.run([], { stdin: box.input({ cost, transcript_path: recordSession(box, 'claude-opus-5-6') }) });
  expect(rowsOf((await box.run(['preview', 'latest'])).stdout)).toEqual(['  Opus 5.6 · $1.25']);
});

test('--svg writes a picture in which text stays text', async () => {
  const { run, write, project } = sandbox();
  const config = write('look.json', { style: 'powerline', glyphs: 'nerd', ...saying('<b>&co') });
  await run(['preview', 'idle', '--config', config, '--svg', 'out/line.svg']);
  const picture = readFileSync(join(project, 'out', 'line.svg'), 'utf8');
  expect(picture).toContain('>&#60;b&#62;&#38;co</text>');
  expect(picture).toContain('fill="#d97757"');
  expect(picture).not.toMatch(/<b>|\ue0b0<\/text>/);
});

test('--watch draws again when a config appears, breaks or is mended', async () => {
  const { start, write } = sandbox();
  const { child, ended } = start(process.execPath, [BIN, 'preview', 'idle', '--watch']);
  onTestFinished(() => child.kill());
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  const shown = (text) => vi.waitFor(() => expect(output).toMatch(new RegExp(`${text}.*Ctrl`, 's')), 20_000);
  await shown('built-in default');
  write('home/statusline.config.json', saying('first'));
  await shown('first');
  write('home/statusline.config.json', '{ "lines": ');
  await shown('! statusline.config.json');
  write('home/statusline.config.json', saying('second'));
  await shown('second');
  child.kill();
  await ended;
});

test('--demo, piped, prints a few unstyled frames of one turn', async () => {
  const { code, stdout } = await sandbox().run(['preview', '--demo'], { env: { NO_COLOR: undefined } });
  expect(code).toBe(0);
  expect(stdout.match(/main\* ↑2/g)).toHaveLength(4);
  expect(stdout).toMatch(/left.*done/s);
  expect(stdout).not.toContain('\x1b');
});

test('draws the same from saved compiled code, which it keeps while that is sound', async () => {
  const { run, write, state } = sandbox();
  write('home/statusline.config.json', saying('hello'));
  const file = join(state, 'cache', 'statusline-kit-preview-code');
  const { stdout } = await run(['preview']);
  const { ino } = statSync(file);
  expect((await run(['preview'])).stdout).toBe(stdout);
  expect(statSync(file).ino).toBe(ino);

  const damaged = readFileSync(file).fill(0xff, 5000, 50_000);
  writeFileSync(file, damaged);
  expect((await run(['preview'])).stdout).toBe(stdout);
  expect(readFileSync(file).equals(damaged)).toBe(false);
});

test('the demo leaves nothing in the profile of someone who has not installed', async () => {
  const { run, state } = sandbox();
  expect((await run(['preview', '--demo'])).code).toBe(0);
  expect(existsSync(state)).toBe(false);
});
