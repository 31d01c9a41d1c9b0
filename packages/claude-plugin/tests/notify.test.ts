import { expect, test } from 'claude-code/testing';
import { fakeHost, START } from './host';

const FOLDER = '/home/me/.claude/statusline/sessions/first/plugin';

test("a notification that the engine leaves goes through the host's channel once, and is answered", async ($, on) => {
  const sent = [];
  on('ui.notify', (_, e) => {
    sent.push(e.text);
    return { value: { isSent: true, channel: 'iterm2' } };
  });
  on('fs.remove', (_, e) => ({ value: void host.files.delete(e.path) }));
  const host = fakeHost(on);
  await $.session.start(START);
  host.files.set(`${FOLDER}/notify.json`, JSON.stringify({ text: 'api is done after 4m' }));
  await host.clock.advance(5000);
  expect(sent).toEqual(['api is done after 4m']);
  expect(JSON.parse(host.files.get(`${FOLDER}/notified.json`))).toMatchObject({ isSent: true });
});
