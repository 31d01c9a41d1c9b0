import type { Config } from '@statusline-kit/core';
import { type Env, messageOf } from '@statusline-kit/core/internal';
import { notifySettings, sendNotification, systemNotifier, TRIAL_SESSION } from '@statusline-kit/sessions';
import { invocation } from '../install/invocation';
import { findOnPath } from '../install/path';
import type { Finding } from './finding';

/** These systems drop a notification from a program that is not allowed to send one, and report no error. */
function whereToAllow(): string[] {
  if (process.platform === 'darwin') {
    return [
      'macOS shows it only if Script Editor is allowed in System Settings > Notifications.',
      'If it is not listed there, open Script Editor and run: display notification "test"',
    ];
  }
  return process.platform === 'win32'
    ? ['Windows shows it only if Windows PowerShell is allowed in Settings > System > Notifications.']
    : [];
}

/** Whether `notify` has a way to reach the user. */
export function checkNotifier({ notify }: Config, env: Env): Finding[] {
  const { on, afterS, command } = notifySettings(notify);
  const { file } = systemNotifier('');
  const isThere = findOnPath(file, env) !== null;
  const notifier = `The system's notifier, ${file}, is ${isThere ? 'there' : 'not on the PATH'}`;
  if (on.length === 0) return [{ level: 'ok', text: `notify is off. ${notifier}` }];
  const isOn = `notify tells of ${on.join(' and ')} in jobs of ${afterS} s or more`;
  if (command) return [{ level: 'ok', text: `${isOn}, through its command`, details: [command] }];
  const text = `${isOn}. ${notifier}`;
  return [
    isThere
      ? {
          level: 'ok',
          text,
          details: [...whereToAllow(), `To send a test, run: ${invocation(env)} doctor --notify`],
        }
      : { level: 'warning', text, next: `Install ${file}, or set notify.command` },
  ];
}

/** Sends a notification the way that the config would, even while `notify` is off. */
export async function testNotifier({ notify }: Config, projectDir: string, env: Env): Promise<Finding> {
  const { command } = notifySettings(notify);
  const text = 'This is a test from statusline doctor';
  try {
    await sendNotification(
      { event: 'done', session: TRIAL_SESSION, cwd: projectDir, text },
      { command, projectDir, env },
    );
    return { level: 'ok', text: 'Sent a test notification', details: command ? [] : whereToAllow() };
  } catch (error) {
    const next = command ? 'Correct notify.command' : 'Mend the notifier, or set notify.command';
    return { level: 'broken', text: `The test notification failed: ${messageOf(error)}`, next };
  }
}
