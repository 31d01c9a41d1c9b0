import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { stopEngines } from '@statusline-kit/engine';
import { expect, test } from 'vitest';
import { inputOf, Log, MODEL } from '../packages/hosts/src/copilot/fixtures/session';
import { PATIENT, sandbox } from './sandbox';

const HOST = ['--host', 'copilot'];
const SETTINGS = 'home/.copilot/settings.json';

function withLog(log: Log, config = {}) {
  const box = sandbox();
  box.write('home/statusline.config.json', { budgetMs: 5000, ...config });
  box.write('session/events.jsonl', String(log));
  const draw = async (fields = {}) => {
    const stdin = JSON.stringify(inputOf({ folder: join(box.root, 'session'), cwd: box.project }, fields));
    const env = { COPILOT_LOADER_PID: String(process.pid) };
    return JSON.parse((await box.run([...HOST, '--json'], { stdin, env })).stdout);
  };
  return { ...box, draw };
}

const started = () => new Log(Date.now() - 60_000);

test('install keeps the comments in the settings, and uninstall gives the same bytes back', async () => {
  const box = sandbox();
  const text = '// Mine\n{\n  "banner": "never", // Quiet\n}\n';
  const file = box.write('elsewhere/settings.json', text);
  const env = { COPILOT_HOME: join(box.root, 'elsewhere') };
  await box.run(['install', ...HOST], { env });
  expect(readFileSync(file, 'utf8')).toMatch(/\/\/ Quiet\n {2}"statusLine".*--host copilot/s);
  expect(await box.run(['doctor', ...HOST], { env })).toMatchObject({ code: 0 });
  await box.run(['uninstall', ...HOST], { env });
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test('doctor notices a line that is hidden, or that would freeze', async () => {
  const box = sandbox();
  await box.run(['install', ...HOST]);
  const { command } = JSON.parse(readFileSync(join(box.root, SETTINGS), 'utf8')).statusLine;
  box.write(SETTINGS, { statusLine: { command, refreshInterval: 1.5 }, footer: { showCustom: false } });
  const { code, stdout } = await box.run(['doctor', ...HOST]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/no usable refreshInterval.*footer\.showCustom/s);
  expect(stdout).not.toContain('"type"');
});

test('the default line has two rows, with credits and what fills the context', async () => {
  const content = `${'s'.repeat(20_000)}<custom_instruction>${'m'.repeat(3980)}</custom_instruction>`;
  const box = withLog(started().add('system.message', { content }).turn(2, 7000));
  const { lines, segments } = await box.draw({ ai_used: { total_nano_aiu: 12.5e9 } });
  expect(lines).toEqual([
    expect.stringMatching(new RegExp(`^${MODEL} · project · 12.5 credits +✓ done`)),
    expect.stringMatching(/20k of 160k · 13%.*Read ~3.5k/),
  ]);
  expect(segments.find(({ name }) => name === 'context-bar').data).toMatchObject({
    compactsAt: 128_000,
    categories: [
      { id: 'system_prompt', tokens: 5005 },
      { id: 'system_tools', tokens: 7000 },
      { id: 'memory_files', tokens: 1000 },
      { id: 'messages', tokens: 6995 },
    ],
  });
});

test("a subagent's requests count in the session's tokens, and in nothing else", async () => {
  const log = started().prompt('Find it').call('a', 'task', {});
  log.asAgent('one', (agent) =>
    agent.prompt('Look').reply('Here.', [], { model: 'small', outputTokens: 900 }),
  );
  log.result('a', 'Here.').reply('Found.', [], { cacheWriteTokens: 1500 });
  const tokens = ['session', 'main', 'request'].map((scope) => [{ use: 'tokens', scope }]);
  const box = withLog(log, { lines: [['model', 'speed'], ...tokens] });
  expect((await box.draw()).lines).toEqual([
    `${MODEL} · 100 tok/s`,
    'in 4.5k out 1.1k cache read 24k write 1.5k',
    'in 2.5k out 200 cache read 16k write 1.5k',
    'in 500 out 100 cache read 8k write 1.5k',
  ]);
});

test('a prompt that Copilot takes out of its log is forgotten', async () => {
  const log = started().turn(1, 10);
  const before = String(log);
  const box = withLog(log.prompt('Never mind'), { lines: [['eta']] });
  expect((await box.draw()).segments[0].data.state).toBe('running');
  box.write('session/events.jsonl', before);
  expect((await box.draw()).segments[0].data.state).toBe('done');
});

test('a session that was killed at a permission prompt is not waiting once it is resumed', async () => {
  const log = started().prompt('Publish').call('a', 'bash', { command: 'npm publish' }).ask('a');
  const box = withLog(log, { lines: [['eta']] });
  utimesSync(join(box.root, 'session', 'events.jsonl'), new Date(log.now), new Date(log.now));
  box.write('home/.copilot/open-sessions-state.json', {
    'session-1': { openedAt: new Date(log.now + 10_000) },
  });
  expect((await box.draw()).segments[0].data).toMatchObject({ state: 'stopped', waiting: false });
});

test('sessions says what a window waits for, and its name, though no word of the prompt is stored', async () => {
  const calls = ['npm test', 'npm publish zebra'].map((command) => ({
    toolCallId: command.slice(4, 8),
    name: 'bash',
    arguments: { command },
  }));
  const box = withLog(started().prompt('Release zebra').reply('', calls).ask('publ'));
  box.write('session/workspace.yaml', 'name: Release zebra\n');
  expect((await box.draw({ session_name: 'Release zebra' })).lines[0]).toContain('waiting for you');
  await expect
    .poll(async () => JSON.parse((await box.run(['sessions', '--json'])).stdout), PATIENT)
    .toMatchObject([
      { name: 'Release zebra', state: 'waiting', detail: 'Bash: npm publish zebra', usd: null },
    ]);
  await stopEngines(box.state);
  const stored = readdirSync(box.state, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  expect(stored.join()).not.toContain('zebra');
});
