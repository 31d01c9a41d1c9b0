import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { call, inputOf, Log, logPathOf, THREAD } from '../packages/hosts/src/codex/fixtures/session';
import { BIN, isPosix, isRunning, PATIENT, sandbox } from './sandbox';

const HOST = ['--host', 'codex'];

function codexBox() {
  const box = sandbox();
  const log = new Log(Date.now() - 20_000).turn(2).prompt('Feed the zebra');
  box.write(`home/.codex/${logPathOf()}`, String(log.response(call('a', 'exec_command', { cmd: 'make' }))));
  box.write('home/.codex/session_index.jsonl', { id: THREAD, thread_name: 'Feed the zebra' });
  const limits = [{ limit_id: 'codex', primary_limit: { used_percent: 33, window_minutes: 300 } }];
  return { ...box, snapshot: inputOf({ cwd: box.project }, { name: 'Feed the zebra' }, limits) };
}

/** Talks to our server as Codex does. */
async function connect(box: ReturnType<typeof sandbox>, bin = BIN) {
  const { child, ended } = box.start(process.execPath, [bin, ...HOST, '--serve'], { stdin: null });
  onTestFinished(() => void child.kill());
  const replies = createInterface({ input: child.stdout ?? process.stdin })[Symbol.asyncIterator]();
  let id = 0;
  async function ask(method: string, params: object = {}) {
    child.stdin?.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    const reply = JSON.parse((await replies.next()).value);
    expect(reply.error).toBeUndefined();
    return reply.result;
  }
  const clientInfo = { name: 'test', version: '0' };
  await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  const [tool] = (await ask('tools/list')).tools;
  const uri = tool._meta['openai/ui'].entrypoints[0].resourceUri;
  const read = async (snapshot: unknown): Promise<string> =>
    (await ask('resources/read', { uri, _meta: { 'com.openai/codex-statusline-state': snapshot } }))
      .contents[0].text;
  return { tool, read, ended, close: () => child.stdin?.end() };
}

it('installs into config.toml, passes doctor, and gives the same bytes back', async () => {
  const { write, run } = sandbox();
  const before = '\uFEFF# Mine\r\nmodel = "a"\r\n\r\n[tui]\r\ntheme = "x" # dark\r\n';
  const file = write('home/.codex/config.toml', before);
  expect((await run(['install', ...HOST])).stdout).toMatch(/experimental.*0\.177\.4/s);
  expect(await run(['doctor', ...HOST])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('GPT-6-Sol'),
  });
  await run(['uninstall', ...HOST]);
  expect(readFileSync(file, 'utf8')).toBe(before);
});

it('has doctor notice another provider, another version and another snapshot', async () => {
  const { write, run, home, snapshot } = codexBox();
  await run(['install', ...HOST]);
  const config = readFileSync(join(home, '.codex/config.toml'), 'utf8');
  write('home/.codex/config.toml', config.replace('server = "statusline-kit"', 'server = "other"'));
  const changed = { ...snapshot, app: { cli_version: '0.190.0' }, thread: { id: THREAD, llm: 'a' } };
  await run(HOST, { stdin: JSON.stringify(changed) });
  const { code, stdout } = await run(['doctor', ...HOST]);
  expect(stdout).toMatch(/another status line selected.*Codex 0\.190\.0.*lacks the model/s);
  expect(code).toBe(1);
});

it('draws one snapshot, lists its window by name, and stores no word of the prompt', async () => {
  const { run, state, snapshot } = codexBox();
  const draw = async (): Promise<string> => (await run(HOST, { stdin: JSON.stringify(snapshot) })).stdout;
  await expect.poll(draw, PATIENT).toMatch(/^GPT-6-Sol.*5h .*33%.*\n.*19k of 190k · 10%.*\n$/);
  await expect
    .poll(async () => JSON.parse((await run(['sessions', '--json'])).stdout), PATIENT)
    .toMatchObject([{ host: 'codex', name: 'Feed the zebra', state: 'working', usd: null }]);
  await run(['stop']);
  const stored = readdirSync(state, { recursive: true }).map((name) => join(state, String(name)));
  expect(stored.filter((file) => statSync(file).isFile() && readFileSync(file).includes('zebra'))).toEqual(
    [],
  );
});

it('serves a tool that the model cannot see, answers odd snapshots, and leaves with Codex', async () => {
  const box = codexBox();
  const { tool, read, close, ended } = await connect(box);
  expect(tool._meta.ui.visibility).toEqual([]);
  await expect.poll(() => read(box.snapshot), PATIENT).toContain('GPT-6-Sol');
  for (const odd of [undefined, 7, [], { thread: { id: 7, usage: 'x' } }]) JSON.parse(await read(odd));
  close();
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

it.skipIf(!isPosix).each(['SIGKILL', 'SIGSTOP'] as const)(
  'keeps the line after its engine gets %s',
  async (signal) => {
    const box = codexBox();
    const { read } = await connect(box);
    await expect.poll(() => read(box.snapshot), PATIENT).toContain('GPT-6-Sol');
    const [address = ''] = readdirSync(join(box.state, 'engines'));
    const engine = Number(readFileSync(join(box.state, 'engines', address), 'utf8').split('\n')[2]);
    process.kill(engine, signal);
    const next = inputOf({ cwd: box.project }, { model: { display_name: 'GPT-Next' } });
    expect(await read(next)).toContain('GPT-');
    await expect.poll(() => read(next), PATIENT).toContain('GPT-Next');
    await expect.poll(() => isRunning(engine), PATIENT).toBe(false);
  },
);

it.skipIf(!isPosix)('goes on with the new build when its own has been replaced and removed', async () => {
  const box = codexBox();
  await box.run(['install', ...HOST]);
  const record = join(
    box.state,
    readdirSync(box.state).find((name) => name.startsWith('install-')),
  );
  const saved = JSON.parse(readFileSync(record, 'utf8'));
  const { read } = await connect(box, join(box.state, 'statusline.cjs'));
  await expect.poll(() => read(box.snapshot), PATIENT).toContain('GPT-6-Sol');
  renameSync(join(box.state, 'app', saved.build), join(box.state, 'app', 'newer'));
  writeFileSync(record, JSON.stringify({ ...saved, build: 'newer' }));
  await box.run(['stop']);
  const next = inputOf({ cwd: box.project }, { model: { display_name: 'GPT-Next' } });
  await expect.poll(() => read(next), PATIENT).toContain('GPT-Next');
});
