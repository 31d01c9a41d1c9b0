import { expect, test } from 'claude-code/testing';
import { fakeHost, START, TURN } from './host';

const TOGGLE = { command: 'context-bar', args: '' };

async function band($, props = {}): Promise<string[]> {
  const ui = await $.ui.mount({
    plugin: 'statusline-kit',
    surface: 'terminal',
    component: 'AbovePrompt',
    props: { hasSurvey: false, isCollapsed: false, isWorking: false, maxRows: 20, bodyColumns: 75, ...props },
  });
  const texts = await ui.findAll({ type: 'Text' });
  await ui.unmount();
  return texts.filter((text) => text.props.wrap).map((row) => row.text);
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
    expect(rows.join('\n')).toMatch(/ools 13k 6%/);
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
  expect(await band($, { maxRows: 2 })).toHaveLength(1);
  expect(await band($, { maxRows: 0 })).toEqual([]);
});
