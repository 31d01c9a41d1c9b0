import { expect, test } from 'claude-code/testing';
import { fakeHost, START, TURN } from './host';

test('a session starts with an estimate, which asks for no token count', async ($, on) => {
  const host = fakeHost(on);
  host.measured = null;
  await $.session.start(START);
  await host.clock.advance(500);
  expect(host.handover()).toMatchObject({
    used: 19_016,
    isMeasured: false,
    window: 200_000,
    compactsAt: 167_000,
  });
  expect(host.breakdownsAsked).toEqual(['summary']);
});

test('a turn hands over what the response measured, and no deferred tools', async ($, on) => {
  const host = fakeHost(on);
  await $.turn.complete(TURN);
  expect(host.handover()).toMatchObject({ used: 48_000, isMeasured: true });
  expect(host.handover().tokens).toEqual({
    system_prompt: 2400,
    system_tools: 12_600,
    mcp_instructions: 16,
    messages: 4000,
  });
});

test('categories are known by name on a host that gives no ids', async ($, on) => {
  const host = fakeHost(on);
  host.categories = host.categories.map((category) => ({ ...category, id: undefined }));
  await $.turn.complete(TURN);
  expect(Object.keys(host.handover().tokens)).toEqual([
    'system_prompt',
    'system_tools',
    'mcp_instructions',
    'messages',
  ]);
});

test("a subagent's turn hands over nothing", async ($, on) => {
  const host = fakeHost(on);
  await $.turn.complete({ ...TURN, agentId: 'helper' });
  await host.clock.advance(5000);
  expect(host.files.size).toBe(0);
});

test('after /clear the file is under the new session id', async ($, on) => {
  const host = fakeHost(on);
  await $.turn.complete(TURN);
  Object.assign(host, { sessionId: 'second', measured: null });
  await $.classic.SessionStart({ source: 'clear' });
  await host.clock.advance(500);
  expect(host.handover()).toMatchObject({ isMeasured: false });
});

test('after a compaction it waits for the new figures', async ($, on) => {
  const host = fakeHost(on);
  await $.session.compact({ trigger: 'manual', messages: [{ role: 'user', text: 'Hello', toolUses: [] }] });
  expect(host.handover()).toBe(null);
  host.measured = null;
  await host.clock.advance(500);
  expect(host.handover()).toMatchObject({ used: 19_016 });
});

test('a second profile and a percentage override are followed', async ($, on) => {
  const host = fakeHost(on, { env: { CLAUDE_CONFIG_DIR: '/work', CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '50' } });
  await $.turn.complete(TURN);
  expect(host.handover('/work')).toMatchObject({ compactsAt: 90_000 });
});
