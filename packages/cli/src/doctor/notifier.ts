import type { Config } from '@statusline-kit/core';
import { type Env, messageOf, terminalOf } from '@statusline-kit/core/internal';
import { type KnownHost, stateDir } from '@statusline-kit/hosts';
import {
  notifySettings,
  placeOf,
  sendNotification,
  systemNotifier,
  TRIAL_SESSION,
} from '@statusline-kit/sessions';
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
  const { on, afterS, via, command } = notifySettings(notify, env);
  const { file } = systemNotifier({ title: '', text: '' });
  const isThere = findOnPath(file, env) !== null;
  const notifier = `The system's notifier, ${file}, is ${isThere ? 'there' : 'not on the PATH'}`;
  if (on.length === 0) return [{ level: 'ok', text: `notify is off. ${notifier}` }];
  const isOn = `notify tells of ${new Intl.ListFormat('en-GB').format(on)} in jobs of ${afterS} s or more`;
  if (command) return [{ level: 'ok', text: `${isOn}, through its command`, details: [command] }];
  const usesDesktop = via.includes('desktop');
  const text = `${isOn}, through the first that works of: ${via.join(', ')}${usesDesktop ? `. ${notifier}` : ''}`;
  if (usesDesktop && !isThere)
    return [{ level: 'warning', text, next: `Install ${file}, or set notify.via or notify.command` }];
  const test = `To send a test, run: ${invocation(env)} doctor --notify`;
  return [{ level: 'ok', text, details: [...(usesDesktop ? whereToAllow() : []), test] }];
}

/** Sends a notification the way that the config would, even while `notify` is off. */
export async function testNotifier(
  { notify }: Config,
  host: KnownHost,
  projectDir: string,
  env: Env,
): Promise<Finding> {
  const { command, via } = notifySettings(notify, env);
  const text = 'This is a test from statusline doctor';
  const place = placeOf(env, null, terminalOf(process.pid));
  try {
    const way = await sendNotification(
      {
        event: 'done',
        host: host.name,
        session: TRIAL_SESSION,
        cwd: projectDir,
        pid: null,
        pane: place.tmux?.pane ?? null,
        text,
        detail: null,
      },
      { command, via, host, state: stateDir(env), projectDir, place, env },
    );
    return {
      level: 'ok',
      text: `Sent a test notification, through: ${way}`,
      details: way === 'desktop' ? whereToAllow() : [],
    };
  } catch (error) {
    const next = command ? 'Correct notify.command' : 'Mend the notifier, or set notify.command';
    return { level: 'broken', text: `The test notification failed: ${messageOf(error)}`, next };
  }
}
