import { readdirSync, readFileSync, realpathSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { sandbox } from './sandbox';

const at = (input, output = 100) => ({ usage: { input, output } });

function session(folder) {
  const tools = [{ schema: { name: 'Read', description: 'abc'.repeat(9990) } }];
  return transcript({ startAt: Date.now() - 600_000 })
    .record({ type: 'user', cwd: folder, message: { content: 'Why do uploads fail?' } })
    .attachment('prompt_snapshot', { tools })
    .call('Read', { file_path: join(folder, 'upload.ts') }, at(10_000))
    .result()
    .wait(300_000)
    .call('Bash', { command: 'npm test\x1b[2J' }, at(40_100))
    .result()
    .text('They time out.', at(50_200))
    .end();
}

function withSession() {
  const box = sandbox();
  const folder = realpathSync(box.project);
  const save = (id, builder, project = folder.replace(/[^a-zA-Z0-9]/g, '-')) =>
    box.write(`home/.claude/projects/${project}/${id}.jsonl`, String(builder));
  const json = async (...args) => JSON.parse((await box.run(['context', '--json', ...args])).stdout);
  return { box, save, json, path: save('abc-1', session(folder)) };
}

test('context prints the bar, the table, the largest items and the turns that fit', async () => {
  const { stdout, code } = await withSession().box.run(['context']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/50k of ~1M.*\n.*█.*░.*\n.*█ Read results +~30k +3%/);
  expect(stdout).toMatch(/Read +~30k +10m ago +upload\.ts\n +Bash +~10k +5m ago +npm test/);
  expect(stdout).toContain('About 22 more turns fit before compaction');
  expect(stdout).not.toContain('\x1b');
});

test("it is in the config's language", async () => {
  const { box } = withSession();
  box.write('home/statusline.config.json', { locale: 'zh' });
  expect((await box.run(['context'])).stdout).toMatch(
    /Read 结果.*占用最多的内容.*5分前.*压缩之前大约还能进行 22 轮/s,
  );
});

test("its JSON is the segment's data and the largest items, and neither stores any text", async () => {
  const { box, json, path } = withSession();
  const context_window = {
    context_window_size: 1_000_000,
    current_usage: { input_tokens: 50_200 },
    used_percentage: 25,
  };
  const { segments } = await box.frame({
    input: { session_id: 'abc-1', transcript_path: path, context_window },
    args: ['--config', box.write('bar.json', { budgetMs: 5000, lines: [['context-bar']] })],
  });
  const report = await json();
  expect(report).toMatchObject(segments[0].data);
  expect(report.window).toBe(200_000);
  expect(report.largest[0]).toMatchObject({
    tool: 'Read',
    target: 'upload.ts',
    tokens: expect.closeTo(30_000, -1),
  });
  const files = readdirSync(box.state, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  for (const { parentPath, name } of files)
    expect(readFileSync(join(parentPath, name), 'utf8'), name).not.toMatch(
      /uploads fail|upload\.ts|npm test/,
    );
});

test("it takes this folder's newest session, or the one that is named", async () => {
  const { save, json } = withSession();
  utimesSync(save('old', transcript().prompt().text('', at(7000))), 1, 1);
  save('elsewhere', transcript().prompt().text('', at(9000)), '-another');
  expect((await json()).used).toBe(50_200);
  expect((await json('--session', 'old')).used).toBe(7000);
  expect((await json('--session', 'ELSE')).used).toBe(9000);
});

test('it names the cause when it has no session to show', async () => {
  const { box, save } = withSession();
  save('abc-2', transcript().prompt());
  for (const [args, cwd, cause] of [
    [[], box.home, /No session was started in .*--session/],
    [['--session', '../nope'], box.project, /no session "\.\.\/nope"/],
    [['--session', 'abc'], box.project, /start of 2 session ids/],
  ]) {
    expect(await box.run(['context', ...args], { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(cause),
    });
  }
});

test('a session with no reply yet has no figures', async () => {
  const { box, save, json } = withSession();
  save('new', transcript().prompt());
  expect(await json('--session', 'new')).toMatchObject({ used: null, messages: null, largest: [] });
  expect((await box.run(['context', '--session', 'new'])).stdout).toContain('The next reply will measure');
});

function wasteful(folder) {
  const schema = (name, characters) => ({ name, description: 'a'.repeat(characters) });
  const servers = ['notes', 'tickets', 'wiki', 'mail'];
  const tools = servers.map((server) => ({ server, schema: schema(`mcp__${server}__find`, 9000) }));
  const file = transcript()
    .record({ type: 'user', cwd: folder, message: { content: 'Update it' } })
    .attachment('prompt_snapshot', { tools: [{ schema: schema('Read', 9000) }, ...tools] })
    .call('Read', { file_path: join(folder, 'package-lock.json') }, at(15_100))
    .result({ text: 'a'.repeat(57_000) });
  for (let step = 0; step < 10; step++)
    file.call('Bash', { command: 'true' }, at(34_200 + step * 110)).result();
  return file.text('Done.', at(35_300));
}

test('it advises, largest saving first, and leaves out a server that a subagent called', async () => {
  const { box, save, json } = withSession();
  expect((await json()).advice).toEqual([]);
  expect((await box.run(['context'])).stdout).not.toContain('Ways to save');
  save('waste', wasteful(realpathSync(box.project)));
  const call = { type: 'tool_use', id: 'a', name: 'mcp__wiki__find', input: {} };
  save(
    'waste/subagents/agent-a',
    transcript().record({ type: 'assistant', isSidechain: true, message: { content: [call] } }),
  );
  const { advice, largest } = await json('--session', 'waste');
  expect(advice[0]).toMatchObject({ id: 'generated-file', tokens: expect.closeTo(largest[0].tokens, -1) });
  expect(advice.map(({ text }) => text.split(': ').at(-1)).sort()).toEqual([
    '"Read(./package-lock.json)"',
    '/mcp disable mail',
    '/mcp disable notes',
    '/mcp disable tickets',
  ]);
});

test.each(['en', 'ja', 'ko', 'zh'])('a narrow terminal gets all of the advice in %s', async (locale) => {
  const { box, save, json } = withSession();
  save('waste', wasteful(realpathSync(box.project)));
  box.write('home/statusline.config.json', { locale });
  const { stdout } = await box.run(['context', '--session', 'waste'], { env: { COLUMNS: '26' } });
  const { advice } = await json('--session', 'waste');
  expect(advice).toHaveLength(5);
  for (const { text } of advice) expect(stdout.replace(/\s/g, '')).toContain(text.replace(/\s/g, ''));
});
