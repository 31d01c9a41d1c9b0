import { type Fields, isFields } from '@statusline-kit/core';
import { messageOf, openFiles } from '@statusline-kit/core/internal';
import type { Examining, Finding } from '../../host';
import { checkInterval, checkType } from '../../settings/command';
import { readSettings } from '../../settings/file';
import type { HostShell } from '../../shell';
import { hostShell } from '../shell';
import { settingsFiles, userSettingsFile } from './places';
import { syntax } from './syntax';

interface Layer {
  /** As it is shown. */
  file: string;
  values: Fields;
  command: string | null;
  /** Why it could not be read. */
  fault: string | null;
}

function readLayer(path: string, file: string): Layer {
  try {
    const { text, statusLine } = readSettings(path, syntax);
    return { file, values: JSON.parse(text.trim()), command: syntax.commandOf(statusLine), fault: null };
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

function checkOwnLine({ file, values: { statusLine }, command }: Layer, examining: Examining): Finding[] {
  if (!examining.showsOurs(command) || !isFields(statusLine)) return [];
  if (statusLine.padding === undefined || typeof statusLine.padding === 'number')
    return checkType(statusLine, file, examining.reinstall);
  const text = `The statusLine in ${file} has a padding that is not a number`;
  return [{ level: 'warning', text, next: 'Correct or remove "padding" there' }];
}

/** Claude Code merges the files' `statusLine` key by key. */
function checkTimer(withLine: Layer[], shell: HostShell): Finding[] {
  const intervalIn = ({ values: { statusLine } }: Layer): unknown =>
    isFields(statusLine) ? statusLine.refreshInterval : undefined;
  const layer = withLine.findLast((each) => intervalIn(each) !== undefined) ?? withLine.at(-1);
  return layer ? checkInterval(intervalIn(layer), layer.file, shell) : [];
}

/** Names each file that stands in the way, since mending the strongest would only uncover the next. */
function checkLineInForce(layers: Layer[], user: Layer, { env, showsOurs }: Examining): Finding[] {
  const withLine = layers.filter(({ values }) => values.statusLine != null);
  const ours = withLine.findLastIndex(({ command }) => showsOurs(command));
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
export function checkSettings(examining: Examining): Finding[] {
  const { projectDir, env, shown } = examining;
  const read = (path: string): Layer => readLayer(path, shown(path));
  const userFile = userSettingsFile(env);
  const user = read(userFile);
  // In the home folder, the project's settings are the user's.
  const files = settingsFiles(env, projectDir, openFiles());
  const project = files.own.filter((file) => file !== userFile).map(read);
  const managed = files.managed.map(read);
  const layers = [user, ...project, ...managed];
  return [
    ...[...project, ...managed].flatMap(checkReadable),
    ...checkOwnLine(user, examining),
    ...checkLineInForce(layers, user, examining),
    ...checkHooks(layers),
    ...checkManagedOnly(managed),
  ];
}
