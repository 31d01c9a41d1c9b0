import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { listEngines } from '@statusline-kit/engine';
import { expect, test } from 'vitest';
import { PATIENT, sandbox } from './sandbox';
import { openWindow } from './windows';

function profile(notify = {}, file = 'home/statusline.config.json') {
  const box = sandbox();
  const log = join(box.root, 'events');
  const script = box.write(
    'record.cjs',
    `const fs = require('fs'); fs.appendFileSync(${JSON.stringify(log)}, fs.readFileSync(0));`,
  );
  box.write(file, {
    lines: [['model']],
    notify: { command: `"${process.execPath}" "${script}"`, ...notify },
  });
  const lines = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').filter(Boolean) : []);
  const events = () => lines().map((line) => JSON.parse(line));
  const states = async () =>
    JSON.parse((await box.run(['sessions', '--json'])).stdout).map(({ state }) => state);
  let looks = 0;
  return {
    ...box,
    log,
    events,
    expectEvents: (...kinds) => expect.poll(() => events().map(({ event }) => event), PATIENT).toEqual(kinds),
    expectStates: (...wanted) => expect.poll(states, PATIENT).toEqual(wanted),
    /** The events that engines have taken on, once this window's has looked again. It claims an event as it publishes. */
    async claimed(window) {
      const name = `look ${++looks}`;
      await window.refresh({ session_name: name });
      await expect.poll(async () => (await box.run(['sessions', '--json'])).stdout, PATIENT).toContain(name);
      return readdirSync(join(box.state, 'sessions'), { recursive: true })
        .flatMap((path) => /notified.(\w+)/.exec(path)?.[1] ?? [])
        .sort();
    },
    async killEngines() {
      for (const { pid } of await listEngines(box.state)) process.kill(pid, 'SIGKILL');
    },
  };
}

test('tells once of a wait and once of the end, however often the engine is killed', async () => {
  const box = profile();
  const window = openWindow(box, 'a', { fields: { session_name: '$(touch ran) \x1b[2J"it"' } });
  window.work();
  await window.refresh();
  window.status('waiting', { waitingFor: 'permission prompt' });
  await box.expectEvents('waiting');
  expect(box.events()).toEqual([
    {
      event: 'waiting',
      host: 'claude',
      session: 'a',
      cwd: box.project,
      pid: window.pid,
      pane: null,
      detail: 'Bash: npm test',
      text: '$(touch ran) "it" is waiting for you: permission prompt',
    },
  ]);
  await box.killEngines();
  expect(await box.claimed(window)).toEqual(['waiting']);
  await box.killEngines();
  window.finish();
  await window.refresh();
  await box.expectEvents('waiting', 'done');
  await box.killEngines();
  expect(await box.claimed(window)).toEqual(['done', 'waiting']);
  // A leaving engine finishes what it is sending.
  await box.run(['stop']);
  await box.expectEvents('waiting', 'done');
});

test('tells of a failure once the job is old enough, and of no interrupt', async () => {
  const box = profile({ afterS: 3 });
  const [failing, stopped] = ['a', 'b'].map((id) => openWindow(box, id, { ageS: 0 }));
  for (const window of [failing, stopped]) {
    window.work();
    await window.refresh();
  }
  await box.expectStates('working', 'working');
  stopped.add((session) => session.interrupt());
  failing.add((session) => session.result().fail());
  for (const window of [failing, stopped]) window.status('idle');
  await box.expectEvents('failed');
  expect(Date.now() - failing.startedAt).toBeGreaterThanOrEqual(3000);
  expect(await box.claimed(stopped)).toEqual(['failed']);
});

test('waits for the whole job', async () => {
  const box = profile({ on: ['done'] });
  const window = openWindow(box, 'a');
  window.add((session) =>
    session.prompt().call('Agent').result({ backgroundId: 'x' }).text().end({ backgroundAgents: 1 }),
  );
  window.status('waiting');
  await window.refresh();
  await box.expectStates('waiting');
  window.status('busy');
  expect(await box.claimed(window)).toEqual([]);
  window.add((session) => session.notify('x').text().end());
  window.status('idle');
  await box.expectEvents('done');
});

test('says nothing of a resumed session, a short job or an interrupt', async () => {
  const box = profile({ afterS: 600 });
  const resumed = openWindow(box, 'resumed', { ageS: 900 });
  const short = openWindow(box, 'short');
  const stopped = openWindow(box, 'stopped', { ageS: 900 });
  for (const window of [resumed, short, stopped]) window.work();
  resumed.finish();
  for (const window of [resumed, short, stopped]) await window.refresh();
  await box.expectStates('working', 'working', 'done');
  short.finish();
  stopped.add((session) => session.interrupt());
  await box.expectStates('done', 'done', 'idle');
  for (const window of [resumed, short, stopped]) expect(await box.claimed(window)).toEqual([]);
});

test("runs a project's command only once it is trusted", async () => {
  const box = profile({}, 'project/statusline.config.json');
  const window = openWindow(box, 'a');
  window.work();
  await window.refresh();
  window.status('waiting');
  expect(await box.claimed(window)).toEqual([]);
  await box.run(['trust']);
  window.status('busy');
  await window.refresh();
  await box.expectStates('working');
  window.finish();
  await box.expectEvents('done');
});

test('doctor shows why a command failed', async () => {
  const box = profile({ command: 'exit 3' });
  const window = openWindow(box, 'a');
  window.work();
  window.status('waiting');
  await window.refresh();
  await expect
    .poll(async () => (await box.run(['doctor'])).stdout, PATIENT)
    .toContain('its command exited with 3');
});

test.runIf(process.platform === 'linux')(
  "uses the system's notifier, and doctor says if it is there",
  async () => {
    const box = profile({ command: undefined });
    const notifier = box.write('bin/notify-send', `#!/bin/sh\nprintf '%s\\n' "$@" >> '${box.log}'\n`);
    chmodSync(notifier, 0o755);
    const env = { PATH: dirname(notifier) + delimiter + box.env.PATH };
    const window = openWindow(box, 'a', { fields: { session_name: '-u <b>it</b>' } });
    window.work();
    window.status('waiting');
    await window.refresh({}, env);
    await expect
      .poll(() => readFileSync(box.log, 'utf8'), PATIENT)
      .toBe('--\nClaude Code\n-u &lt;b&gt;it&lt;/b&gt; is waiting for you (Bash: npm test)\n');
    expect((await box.run(['doctor'], { env })).stdout).toContain('notify-send, is there');
    expect((await box.run(['doctor'], { env: { PATH: box.home } })).stdout).toContain('Install notify-send');
  },
);

test('with no host to watch, the engine stays until a held wait has been told', {
  timeout: 90_000,
}, async () => {
  const box = profile({ afterS: 19 });
  const window = openWindow(box, 'a', { ageS: 1 });
  window.add((builder) => builder.prompt());
  await window.refresh({}, { CLAUDE_PID: undefined });
  await box.expectStates('working');
  window.add((builder) => builder.call('AskUserQuestion', { questions: [] }));
  await expect.poll(() => box.events(), { timeout: 60_000 }).toMatchObject([{ event: 'waiting' }]);
  await expect.poll(() => listEngines(box.state), PATIENT).toEqual([]);
});
