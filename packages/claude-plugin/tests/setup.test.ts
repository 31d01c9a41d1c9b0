import { expect, test } from 'claude-code/testing';
import { fakeHost } from './host';

test('set-up says plainly that Node is missing', async ($, on) => {
  fakeHost(on);
  on('process.run', () => ({ deny: 'ENOENT' }));
  const { text } = await $.command.run({ command: 'statusline-kit:setup', args: '' });
  expect(text).toMatch(/needs Node.*nodejs\.org/);
});

for (const action of ['setup', 'uninstall']) {
  test(`${action} runs its script and shows the output`, async ($, on) => {
    fakeHost(on);
    on('process.run', (_, e) => ({ value: { exitCode: 0, stdout: `${e.argv.join(' ')}\n`, stderr: '' } }));
    const { text } = await $.command.run({ command: `statusline-kit:${action}`, args: '' });
    expect(text).toMatch(new RegExp(`^node .*/scripts/manage\\.mjs ${action}$`));
  });
}
