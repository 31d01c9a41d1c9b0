import { type Fields, isFields } from '@statusline-kit/core';
import { type Env, messageOf, openFiles } from '@statusline-kit/core/internal';
import {
  commandOf,
  type HostShell,
  hostShell,
  INTERVALS_S,
  readSettings,
  settingsFiles,
  userSettingsFile,
} from '@statusline-kit/hosts';
import { invocation } from '../install/invocation';
import { isOurCommand, runsOurCommand } from '../install/ours';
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

function showsOurs(command: string | null, env: Env): boolean {
  return command !== null && (isOurCommand(command, env) || runsOurCommand(command, env));
}

function checkReadable({ file, fault }: Layer): Finding[] {
  return fault ? [{ level: 'broken', text: `Cannot read ${file}: ${fault}`, next: 'Correct that file' }] : [];
}

function checkOwnLine({ file, values: { statusLine }, command, fault }: Layer, env: Env): Finding[] {
  if (fault) return [];
  const next = `Run: ${invocation(env)} install`;
  if (command === null) return [{ level: 'broken', text: `Not installed: ${file} has no statusLine`, next }];
  if (!showsOurs(command, env)) {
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

/** Claude Code merges the files' `statusLine` key by key, and ignores an interval under a second. */
function checkTimer(withLine: Layer[], shell: HostShell): Finding[] {
  const intervalIn = ({ values: { statusLine } }: Layer): unknown =>
    isFields(statusLine) ? statusLine.refreshInterval : undefined;
  const layer = withLine.findLast((each) => intervalIn(each) !== undefined) ?? withLine.at(-1);
  if (!layer) return [];
  const [seconds, best] = [intervalIn(layer), INTERVALS_S[shell]];
  const next = `Set "refreshInterval": ${best} there`;
  if (typeof seconds !== 'number' || seconds < 1) {
    const text = `${layer.file} has no usable refreshInterval, so the line freezes mid-turn`;
    return [{ level: 'broken', text, next }];
  }
  const harm =
    seconds > best ? `lets the line get ${seconds} s old` : 'is so short that Windows can strand processes';
  return seconds === best
    ? []
    : [{ level: 'warning', text: `refreshInterval in ${layer.file} ${harm}`, next }];
}

/** Names each file that stands in the way, since mending the strongest would only uncover the next. */
function checkLineInForce(layers: Layer[], user: Layer, env: Env): Finding[] {
  const withLine = layers.filter(({ values }) => values.statusLine != null);
  const ours = withLine.findLastIndex(({ command }) => showsOurs(command, env));
  const others = withLine.slice(ours + 1).filter((layer) => layer !== user);
  if (others.length === 0) return ours < 0 ? [] : checkTimer(withLine, hostShell(env, user.values.env));
  return others.map(({ file, command }) => ({
    level: 'broken',
    text: `${file} has its own statusLine, which wins over yours`,
    details: command ? [command] : [],
    next: 'Remove "statusLine" there',
  }));
}

function checkHooks(layers: Layer[]): Finding[] {
  return layers
    .slice(layers.findLastIndex(({ values }) => values.disableAllHooks === false) + 1)
    .filter(({ values }) => values.disableAllHooks === true)
    .map(({ file }) => ({
      level: 'broken',
      text: `disableAllHooks in ${file} turns the status line off`,
      next: 'Remove "disableAllHooks" there',
    }));
}

function checkManagedOnly(managed: Layer[]): Finding[] {
  const rule = managed.findLast(({ values }) => typeof values.allowManagedHooksOnly === 'boolean');
  if (!rule?.values.allowManagedHooksOnly || managed.some(({ command }) => command !== null)) return [];
  const text = `allowManagedHooksOnly in ${rule.file} allows only a managed status line`;
  return [{ level: 'broken', text, next: 'Ask your administrator to set "statusLine" there' }];
}

/** What in Claude Code's settings would blank the line in `projectDir`, or leave it old. */
export function checkHostSettings(projectDir: string, env: Env): HostSettings {
  const userFile = userSettingsFile(env);
  const user = readLayer(userFile, env);
  // In the home folder, the project's settings are the user's.
  const files = settingsFiles(env, projectDir, openFiles());
  const project = files.own.filter((file) => file !== userFile).map((file) => readLayer(file, env));
  const managed = files.managed.map((file) => readLayer(file, env));
  const layers = [user, ...project, ...managed];
  const added = Object.entries(isFields(user.values.env) ? user.values.env : {});
  return {
    findings: [
      ...layers.flatMap(checkReadable),
      ...checkOwnLine(user, env),
      ...checkLineInForce(layers, user, env),
      ...checkHooks(layers),
      ...checkManagedOnly(managed),
    ],
    command: isOurCommand(user.command, env) ? user.command : null,
    env: Object.fromEntries(added.map(([name, value]) => [name, String(value)])),
  };
}
