import type { Config } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/state';
import { notifySettings, systemNotifier } from '@statusline-kit/runtime';
import { findOnPath } from '../install/path';
import type { Finding } from './finding';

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
      ? { level: 'ok', text }
      : { level: 'warning', text, next: `Install ${file}, or set notify.command` },
  ];
}
