import { type Fields, isFields } from '@statusline-kit/core';
import { messageOf } from '@statusline-kit/core/errors';
import { settingsFiles } from '@statusline-kit/core/runner';
import type { Env } from '@statusline-kit/core/state';
import { invocation, isOurCommand } from '../install/invocation';
import { commandOf, readSettings, userSettingsFile } from '../install/settings';
import { shortPath } from '../output/report';
import type { Finding } from './finding';

interface Layer {
  /** As it is shown. */
  file: string;
  values: Fields;
  command: string | null;
  /** Why it could not be read. */
  fault: string | null;
}

export interface HostSettings {
  findings: Finding[];
  /** The user's own saved command, if it is ours. A project's is never run. */
  command: string | null;
  /** What the user's settings add to that command's environment. */
  env: Env;
}

function readLayer(path: string, env: Env): Layer {
  const file = shortPath(path, env);
  try {
    const { text, statusLine } = readSettings(path);
    return { file, values: JSON.parse(text.trim()), command: commandOf(statusLine), fault: null };
  } catch (error) {
    return {
      file,
      values: {},
      command: null,
      fault: messageOf(error instanceof Error ? error.cause : error),
    };
  }
}

function checkReadable({ file, fault }: Layer): Finding[] {
  return fault ? [{ level: 'broken', text: `Cannot read ${file}: ${fault}`, next: 'Correct that file' }] : [];
}

function checkOwnLine({ file, values: { statusLine }, command, fault }: Layer, env: Env): Finding[] {
  if (fault) return [];
  const next = `Run: ${invocation(env)} install`;
  if (command === null) return [{ level: 'broken', text: `Not installed: ${file} has no statusLine`, next }];
  if (!isOurCommand(command, env)) {
    const text = `Not installed: the statusLine in ${file} is another program`;
    return [{ level: 'broken', text, details: [command], next: `${next} (with --keep to show both)` }];
  }
  if (!isFields(statusLine) || statusLine.type !== 'command') {
    return [{ level: 'broken', text: `The statusLine in ${file} lacks "type": "command"`, next }];
  }
  if (statusLine.padding !== undefined && typeof statusLine.padding !== 'number') {
    const text = `The statusLine in ${file} has a padding that is not a number`;
    return [{ level: 'warning', text, next: 'Correct or remove "padding" there' }];
  }
  return [{ level: 'ok', text: `${file} runs statusline-kit` }];
}

/** Claude Code ignores an interval under a second. */
function checkTimer({ file, values: { statusLine } }: Layer, next: string): Finding[] {
  const seconds = isFields(statusLine) ? statusLine.refreshInterval : null;
  if (seconds === 1) return [];
  return typeof seconds === 'number' && seconds > 1
    ? [{ level: 'warning', text: `refreshInterval in ${file} lets the line get ${seconds} s old`, next }]
    : [
        {
          level: 'broken',
          text: `${file} has no usable refreshInterval, so the line freezes mid-turn`,
          next,
        },
      ];
}

function checkLineInForce(layers: Layer[], user: Layer, env: Env): Finding[] {
  const layer = layers.findLast(({ values }) => values.statusLine != null);
  if (!layer) return [];
  const { file, command } = layer;
  if (isOurCommand(command, env)) {
    const next = layer === user ? `Run: ${invocation(env)} install` : 'Set "refreshInterval": 1 there';
    return checkTimer(layer, next);
  }
  if (layer === user) return [];
  const text = `${file} has its own statusLine, which wins over yours`;
  return [{ level: 'broken', text, details: command ? [command] : [], next: 'Remove "statusLine" there' }];
}

function checkSwitches(layers: Layer[]): Finding[] {
  const findings: Finding[] = [];
  const hooks = layers.findLast(({ values }) => typeof values.disableAllHooks === 'boolean');
  if (hooks?.values.disableAllHooks) {
    const text = `disableAllHooks in ${hooks.file} turns the status line off`;
    findings.push({ level: 'broken', text, next: 'Remove "disableAllHooks" there' });
  }
  const managed = layers.at(-1);
  if (managed?.values.allowManagedHooksOnly === true && managed.command === null) {
    const text = `allowManagedHooksOnly in ${managed.file} allows only a managed status line`;
    findings.push({ level: 'broken', text, next: 'Ask your administrator to set "statusLine" there' });
  }
  return findings;
}

/** What in Claude Code's settings would blank the line in `projectDir`, or leave it old. */
export function checkHostSettings(projectDir: string, env: Env): HostSettings {
  const userFile = userSettingsFile(env);
  const user = readLayer(userFile, env);
  // In the home folder, the project's settings are the user's.
  const stronger = settingsFiles(env, projectDir).filter((file) => file !== userFile);
  const layers = [user, ...stronger.map((file) => readLayer(file, env))];
  const added = Object.entries(isFields(user.values.env) ? user.values.env : {});
  return {
    findings: [
      ...layers.flatMap(checkReadable),
      ...checkOwnLine(user, env),
      ...checkLineInForce(layers, user, env),
      ...checkSwitches(layers),
    ],
    command: isOurCommand(user.command, env) ? user.command : null,
    env: Object.fromEntries(added.map(([name, value]) => [name, String(value)])),
  };
}
