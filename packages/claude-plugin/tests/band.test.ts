import { expect, test } from 'claude-code/testing';
import { fakeHost, START, TURN } from './host';

const TOGGLE = { command: 'context-bar', args: '' };

async function rowsOf($, site): Promise<string[]> {
  const ui = await $.ui.mount({ plugin: 'statusline-kit', surface: 'terminal', ...site });
  const texts = await ui.findAll({ type: 'Text' });
  await ui.unmount();
  return texts.filter((text) => text.props.wrap).map((row) => row.text);
}

function band($, props = {}): Promise<string[]> {
  return rowsOf($, {
    component: 'AbovePrompt',
    props: { hasSurvey: false, isCollapsed: false, isWorking: false, maxRows: 20, bodyColumns: 75, ...props },
  });
}

function pane($, bodyColumns: number): Promise<string[]> {
  const props = { title: 'Context', isFocused: false, bodyColumns, placement: 'dock' };
  return rowsOf($, { component: 'Pane', requestId: 'context', props });
}

async function start($, host) {
  await $.session.start(START);
  await host.clock.advance(2000);
}

test('the band starts on, and fills its width exactly', async ($, on) => {
  await start($, fakeHost(on));
  for (const bodyColumns of [35, 75, 155]) {
    const rows = await band($, { bodyColumns });
    expect(rows[0]).toMatch(/48k.*200k.*24%/);
    expect(rows.join('\n')).toMatch(/(tools|defs) ~13k 6%/);
    expect(rows.map((row) => row.length)).toEqual(rows.map(() => bodyColumns));
  }
});

test('it starts off when the status line shows the bar, until asked for', async ($, on) => {
  const host = fakeHost(on);
  host.files.set('/home/me/.claude/statusline/sessions/first/context-bar/last.json', '{}');
  await start($, host);
  expect(await band($)).toEqual([]);
  expect(await $.command.run(TOGGLE)).toMatchObject({ text: 'The context band is on.' });
  expect(await band($)).not.toEqual([]);
});

test('/context-bar hides it and saves the choice', async ($, on) => {
  const host = fakeHost(on);
  await start($, host);
  await $.command.run(TOGGLE);
  expect(await band($)).toEqual([]);
  expect(host.store.get('isBandShown')).toBe(false);
});

test('a saved choice holds in the next session', async ($, on) => {
  await start($, fakeHost(on, { store: { isBandShown: false } }));
  expect(await band($)).toEqual([]);
});

test("until the first request it shows the last session's window, as an estimate", async ($, on) => {
  const host = fakeHost(on, { store: { 'window:claude-opus-5-6': 400_000 } });
  host.window = 1_000_000;
  await start($, host);
  expect((await band($))[0]).toContain('of ~400k · compacts at ~367k');
  await $.turn.complete(TURN);
  expect((await band($))[0]).toContain('of 1M · compacts at 967k');
  expect(host.store.get('window:claude-opus-5-6')).toBe(1_000_000);
});

test('it gives way to a survey, and shrinks to the rows on offer', async ($, on) => {
  await start($, fakeHost(on));
  expect(await band($, { hasSurvey: true })).toEqual([]);
  expect(await band($, { maxRows: 3 })).toHaveLength(3);
  expect(await band($, { maxRows: 2 })).toHaveLength(2);
  expect(await band($, { maxRows: 1 })).toHaveLength(1);
  expect(await band($, { maxRows: 0 })).toEqual([]);
});

const reply = (input_tokens, content) => ({
  type: 'assistant',
  message: { usage: { input_tokens, output_tokens: 2000 }, content: [content] },
});
const READ = [
  { type: 'user', message: { content: 'Read it' } },
  reply(16_000, { type: 'tool_use', id: 'a', name: 'Read', input: { file_path: '/project/upload.ts' } }),
  { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'a', content: 'é' }] } },
  reply(48_000, { type: 'text', text: 'Done.' }),
];

test('it breaks the messages down from the transcript, and reads each line once', async ($, on) => {
  const host = fakeHost(on);
  host.transcript = READ;
  await start($, host);
  expect((await band($))[2]).toMatch(/■ Read results ~30k 15% {2}■ System tools ~13k/);
  const { bytesRead } = host;
  await $.turn.complete(TURN);
  expect(host.bytesRead).toBe(bytesRead);
});

test('it starts a long transcript near its last compaction', async ($, on) => {
  const host = fakeHost(on);
  const old = { type: 'user', message: { content: 'a'.repeat(1_000_000) } };
  host.transcript = [...Array(6).fill(old), { type: 'system', subtype: 'compact_boundary' }, ...READ];
  await start($, host);
  expect((await band($))[2]).toContain('Read results ~30k');
  expect(host.bytesRead).toBeLessThan(4_500_000);
});

test('/context-pane shows the table and the largest items, and closes again', async ($, on) => {
  const host = fakeHost(on, { store: { isBandShown: false } });
  host.transcript = READ;
  await start($, host);
  expect(host.bytesRead).toBe(0);
  const toggle = { command: 'context-pane', args: '' };
  await $.command.run(toggle);
  const rows = await pane($, 60);
  expect(rows.join('\n')).toMatch(/Read results +~30k +15%.*Largest items.*Read +~30k +upload\.ts/s);
  expect(await $.command.run(toggle)).toMatchObject({ text: 'The context pane is closed.' });
});

test("it speaks the config's language, and still fills its width", async ($, on) => {
  const host = fakeHost(on);
  const phrases = { parts: { system_tools: ['システムツール', 'ツール'] }, compactsAt: '{0}で圧縮' };
  host.cache('words/statusline-kit', { 'context-report': phrases });
  await start($, host);
  const rows = await band($);
  expect(rows.join('\n')).toMatch(/167kで圧縮.*システムツール ~13k/s);
  expect(rows.map((row) => row.replace(/[\u3000-\u9fff]/g, '..').length)).toEqual(rows.map(() => 75));
});

test('the pane advises, and a narrow one wraps what to type', async ($, on) => {
  const host = fakeHost(on);
  const result = { type: 'tool_result', tool_use_id: 'a', content: 'a'.repeat(90_000) };
  host.transcript = [
    READ[0],
    reply(16_000, {
      type: 'tool_use',
      id: 'a',
      name: 'Read',
      input: { file_path: '/project/web/yarn.lock' },
    }),
    { type: 'user', message: { content: [result] } },
    READ[3],
  ];
  await start($, host);
  await $.command.run({ command: 'context-pane', args: '' });
  expect((await pane($, 60)).join('\n')).toMatch(
    /~30k +web\/yarn\.lock is generated.*\n"Read\(\.\/web\/yarn\.lock\)"\n/s,
  );
  const narrow = await pane($, 20);
  const at = narrow.findIndex((row) => row.startsWith('"Read'));
  expect(narrow.slice(at, at + 2)).toEqual(['"Read(./web/yarn.loc', 'k)"']);
});

test('the pane knows of a server that was called long before the last compaction', async ($, on) => {
  const host = fakeHost(on);
  host.categories = [{ id: 'mcp_tools', name: 'MCP tools', tokens: 12_000, isDeferred: false }];
  const tools = ['notes', 'wiki'].map((server) => ({
    server,
    schema: { name: `mcp__${server}__find`, description: 'a'.repeat(18_000) },
  }));
  host.transcript = [
    reply(9000, { type: 'tool_use', id: 'a', name: 'mcp__wiki__find', input: {} }),
    ...Array(3).fill({ type: 'user', message: { content: 'a'.repeat(1_000_000) } }),
    { type: 'system', subtype: 'compact_boundary' },
    { type: 'attachment', attachment: { type: 'prompt_snapshot', tools } },
    ...Array.from({ length: 11 }, (_, step) => reply(47_000 + step * 100, { type: 'text', text: 'On.' })),
  ];
  await start($, host);
  await $.command.run({ command: 'context-pane', args: '' });
  expect((await pane($, 60)).filter((row) => row.startsWith('/mcp'))).toEqual(['/mcp disable notes']);
});
