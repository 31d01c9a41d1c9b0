import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { session } from '../transcript/fixtures/session';

const HOUR = 3_600_000;
const launched = () =>
  transcript().prompt().call('Agent').result({ backgroundId: 'a1' }).text().end({ backgroundAgents: 1 });

function put(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof value === 'string' ? value : JSON.stringify(value));
}

function opened(builder) {
  const file = session();
  const look = async (status = null) => {
    file.write(builder);
    return (await file.refresh({ now: builder.now, status }).session()).state;
  };
  return { ...file, look };
}

test('before the first prompt there is nothing going on', async () => {
  expect(await session().refresh().session()).toEqual({
    partial: false,
    state: {
      turn: null,
      promptedAt: null,
      waiting: null,
      compacting: false,
      tools: { running: [], finished: [] },
      tasks: [],
      jobs: [],
    },
  });
});

test('a job that an idle host proved gone stays gone, and does not come back with the next period', async () => {
  const builder = launched().wait(60_000);
  const { look } = opened(builder);
  const as = (state) => look({ state, since: builder.now });
  expect((await as('idle')).jobs).toMatchObject([{ state: 'unknown', endedAt: builder.now }]);
  builder.wait(5000).prompt();
  expect((await as('busy')).jobs).toEqual([]);
  builder.text().end().wait(5000);
  expect((await as('idle')).jobs).toEqual([]);
});

test("writing to its own transcript is an agent's sign of life", async () => {
  const builder = launched().wait(5 * HOUR);
  const { look, folder } = opened(builder);
  expect((await look()).jobs).toMatchObject([{ state: 'unknown' }]);
  const log = join(folder, 'session', 'subagents', 'agent-a1.jsonl');
  put(log, '');
  utimesSync(log, new Date(builder.now), new Date(builder.now));
  expect((await look()).jobs).toMatchObject([{ state: 'running' }]);
});

test("once there are agents, the tasks are those in the host's files", async () => {
  const builder = launched()
    .prompt()
    .call('TaskCreate')
    .result({ details: { task: { id: '2', subject: 'Build' } } });
  const { look, folder } = opened(builder);
  const list = async () => (await look()).tasks.map(({ text, status }) => `${text} ${status}`);
  const file = (name) => join(folder, 'tasks', 'session', name);
  expect(await list()).toEqual(['Build pending']);
  put(file('2.json'), { id: '2', subject: 'Build', status: 'completed' });
  put(file('10.json'), { id: '10', subject: 'Ship', status: 'pending' });
  expect(await list()).toEqual(['Build completed', 'Ship pending']);
  put(file('2.json'), '{"id": "2", "sub');
  expect(await list()).toEqual(['Build pending', 'Ship pending']);
  for (const name of ['2.json', '10.json']) rmSync(file(name));
  put(file('.highwatermark'), '10');
  expect(await list()).toEqual([]);
});

test('a list that CLAUDE_CODE_TASK_LIST_ID names has the tasks of other sessions, with no agent launched', async () => {
  const { folder, write, refresh } = session();
  write(transcript().prompt());
  put(join(folder, 'tasks', 'big-move', '1.json'), { id: '1', subject: 'Pack', status: 'completed' });
  const tasksIn = async (env) => (await refresh({ env }).session()).state.tasks;
  expect(await tasksIn({ CLAUDE_CODE_TASK_LIST_ID: 'big move' })).toMatchObject([{ text: 'Pack' }]);
  expect(await tasksIn({ CLAUDE_CODE_TASK_LIST_ID: '' })).toEqual([]);
});

test('a text stays off the disk, and outlasts a restart, when thousands of others have come since', async () => {
  const builder = transcript()
    .prompt()
    .call('TodoWrite', { todos: [{ content: 'Rotate the keys', status: 'pending' }] })
    .result();
  for (let at = 0; at < 2100; at++) builder.call('Bash', { command: `echo ${at}` }).result();
  const { look, refresh, save, restart, savedFolder } = opened(
    builder.call('Bash', { command: 'echo last' }),
  );
  const live = await look();
  save();
  restart();
  expect(await refresh({ now: builder.now, allowanceBytes: 0 }).session()).toEqual({
    state: live,
    partial: false,
  });
  expect(live).toMatchObject({
    tasks: [{ text: 'Rotate the keys' }],
    tools: { running: [{ target: 'echo last' }] },
  });
  const saved = readdirSync(savedFolder).map((file) => readFileSync(join(savedFolder, file), 'utf8'));
  expect(saved).toEqual([expect.not.stringMatching(/Rotate|echo/)]);
});

test("a long session's first frame has its turn, its calls and its count of agents, and the next has all", async () => {
  const builder = launched()
    .attachment('file', { content: 'x'.repeat(50_000) })
    .prompt()
    .call('Bash');
  const { write, append, refresh } = session();
  const frame = () => refresh({ now: builder.now, allowanceBytes: 2000 });
  write(builder);
  const first = frame();
  expect(await first.turn()).toMatchObject({ partial: false, state: { state: 'running', calls: 1 } });
  expect(await first.session()).toMatchObject({
    partial: true,
    state: { tools: { running: [{ name: 'Bash' }] } },
  });
  await first.caughtUp();
  append(transcript().result({ id: 'toolu_8' }).text().end({ backgroundAgents: 1 }));
  expect(await frame().session()).toMatchObject({
    partial: false,
    state: { jobs: [{ backgroundId: 'a1' }] },
  });

  const other = session();
  other.write(builder.result().text().end({ backgroundAgents: 1 }));
  expect(await other.refresh({ now: builder.now, allowanceBytes: 2000 }).session()).toMatchObject({
    partial: true,
    state: { jobs: [{ kind: 'agent', state: 'running', backgroundId: null }] },
  });
});
