import { expect, test } from 'vitest';
import { systemNotifier } from './notifier';

const text = `"; do shell script "x" $(x) <b>&\\n`;

test('the text is an argument on macOS, and a variable on Windows', () => {
  expect(
    systemNotifier({ title: 'Claude Code', text }, 'darwin').args.filter((arg) => arg.includes('$(x)')),
  ).toEqual([text]);
  const { args, env } = systemNotifier({ title: 'Claude Code', text }, 'win32');
  expect(args.join()).not.toContain('$(x)');
  expect(env).toEqual({ STATUSLINE_TITLE: 'Claude Code', STATUSLINE_TEXT: text });
});

test('markup and escapes stay text in notify-send', () => {
  expect(systemNotifier({ title: 'Claude Code', text: '<b>&\\n' }, 'linux').args).toEqual([
    '--',
    'Claude Code',
    '&lt;b&gt;&amp;\\\\n',
  ]);
});
