/** The setting of a host that runs a command every few seconds. */
import { isFields } from '@statusline-kit/core';
import type { Finding, Installing } from '../host';
import { type HostShell, INTERVALS_S } from '../shell';

export function commandSetting({ current, isUpgrade, commandIn }: Installing, shell: HostShell): object {
  const own = isFields(current) ? current : {};
  // The user's own choice stays, unless the host ignores it. One second is no choice where it is unsafe.
  const chosen = isUpgrade ? own.refreshInterval : null;
  return {
    ...own,
    type: 'command',
    command: commandIn(shell),
    refreshInterval: typeof chosen === 'number' && chosen > 1 ? chosen : INTERVALS_S[shell],
  };
}

/** `file` is as it is shown. */
export function checkType(statusLine: unknown, file: string, reinstall: string): Finding[] {
  return isFields(statusLine) && statusLine.type === 'command'
    ? []
    : [{ level: 'broken', text: `The statusLine in ${file} lacks "type": "command"`, next: reinstall }];
}

/** Hosts ignore an interval under a second. */
export function checkInterval(seconds: unknown, file: string, shell: HostShell): Finding[] {
  const best = INTERVALS_S[shell];
  const next = `Set "refreshInterval": ${best} there`;
  if (typeof seconds !== 'number' || seconds < 1)
    return [
      { level: 'broken', text: `${file} has no usable refreshInterval, so the line freezes mid-turn`, next },
    ];
  const harm =
    seconds > best ? `lets the line get ${seconds} s old` : 'is so short that Windows can strand processes';
  return seconds === best ? [] : [{ level: 'warning', text: `refreshInterval in ${file} ${harm}`, next }];
}
