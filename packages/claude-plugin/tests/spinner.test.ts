import { expect, test } from 'claude-code/testing';
import { fakeHost, START, TURN } from './host';

const STATE = '/home/me/.claude/statusline';

async function working($, on, { isSetUp = true } = {}) {
  const runs = [];
  on('process.hookEnv', () => ({ value: { CLAUDE_PID: '42', CLAUDE_PROJECT_DIR: '/project' } }));
  on('process.run', (_, e) => {
    runs.push(e);
    return { value: { exitCode: 0, stdout: '', stderr: '' } };
  });
  on('session.model', () => ({ value: 'claude-opus-5-6' }));
  on('turn.start', (_, e) => ({ turnId: e.turnId }));
  on('ui.render', { component: 'Spinner' }, ($, e) =>
    $.ui.resolve(e).Text({ children: e.props.word + e.props.suffix }),
  );
  const host = fakeHost(on);
  if (isSetUp) host.files.set(`${STATE}/install.json`, JSON.stringify({ node: '/gone/node', build: 'b1' }));
  await $.session.start(START);
  await $.turn.start({ turnId: 'turn', text: 'Go' });
  return {
    host,
    runs,
    publish: (timeLeft, id = 'first') =>
      host.cache('windows/pid-42-machine', { summary: { id }, timeLeft, at: host.clock.now() }),
    async spinner(surface = 'terminal') {
      const props = { word: 'Baking', message: null, suffix: '…', mode: 'thinking' };
      const ui = await $.ui.mount({ plugin: 'statusline-kit', surface, component: 'Spinner', props });
      const [text] = await ui.findAll({ type: 'Text' });
      await ui.unmount();
      return text.text;
    },
  };
}

test("the spinner has the engine's time left on every surface, until the turn ends", async ($, on) => {
  const { host, runs, publish, spinner } = await working($, on);
  publish('~4 min left');
  await host.clock.advance(500);
  for (const surface of ['terminal', 'desktop', 'vscode'])
    expect(await spinner(surface)).toBe('Baking… ~4 min left');
  await $.turn.complete(TURN);
  expect(await spinner()).toBe('Baking…');
  await host.clock.advance(10_000);
  expect(runs).toEqual([]);
});

test("another session's figure is not shown", async ($, on) => {
  const { host, publish, spinner } = await working($, on);
  publish('~4 min left', 'other');
  await host.clock.advance(500);
  expect(await spinner()).toBe('Baking…');
});

test('a silent engine loses its figure, and one is started in its place', async ($, on) => {
  const { host, runs, publish, spinner } = await working($, on);
  publish('~4 min left');
  await host.clock.advance(10_000);
  expect(await spinner()).toBe('Baking…');
  expect(runs).toMatchObject([
    { argv: ['node', `${STATE}/app/b1/dist/statusline.cjs`], init: { env: { CLAUDE_PID: '42' } } },
  ]);
  expect(JSON.parse(runs[0].init.stdin)).toMatchObject({
    session_id: 'first',
    transcript_path: '/home/me/first.jsonl',
  });
});

test('without set-up it adds nothing and starts nothing', async ($, on) => {
  const { host, runs, spinner } = await working($, on, { isSetUp: false });
  await host.clock.advance(30_000);
  expect([await spinner(), runs]).toEqual(['Baking…', []]);
});
