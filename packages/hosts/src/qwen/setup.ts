import { fieldAt, isFields } from '@statusline-kit/core';
import { messageOf, openFiles } from '@statusline-kit/core/internal';
import type { Examining, Finding, Installing, Setup } from '../host';
import { fieldsOf, stringOf } from '../records/values';
import { checkInterval, checkType, commandSetting } from '../settings/command';
import { jsonSyntax } from '../settings/json';
import { parseCommented, settingsIn } from '../settings/values';
import { systemShell } from '../shell';
import { sampleInput } from './input';
import { settingsFiles, userSettingsFile } from './places';
import { mergedSettings } from './settings';

function statusLine(installing: Installing): object {
  // The keys of one of Qwen Code's presets mean nothing to a command.
  const current = fieldAt(installing.current, 'type') === 'command' ? fieldsOf(installing.current) : {};
  return {
    ...commandSetting({ ...installing, current }, systemShell()),
    respectUserColors: true,
    // Its own figure would repeat ours, and take up to 19 cells from both rows.
    hideContextIndicator: current.hideContextIndicator ?? true,
  };
}

/** `isStronger` when the file wins over the user's. */
function checkFile(path: string, isStronger: boolean, { shown, showsOurs }: Examining): Finding[] {
  const file = shown(path);
  try {
    const settings = parseCommented(openFiles().read(path) ?? '', { trailingCommas: false });
    const { statusLine: line } = fieldsOf(fieldAt(settings, 'ui'));
    const { type = 'command', command } = fieldsOf(line);
    const isOurs = type === 'command' && (command === undefined || showsOurs(stringOf(command)));
    if (!isStronger || line === undefined || (isFields(line) && isOurs)) return [];
    const text = `${file} has its own ui.statusLine, which wins over yours`;
    return [{ level: 'broken', text, next: 'Remove "statusLine" there' }];
  } catch (error) {
    const text = `Qwen Code cannot read ${file}, which may have comments but no trailing comma`;
    return [{ level: 'broken', text, details: [messageOf(error)], next: 'Correct that file' }];
  }
}

/** It merges the files' `statusLine` key by key. */
function checkLineInForce({ env, projectDir, shown, showsOurs, reinstall }: Examining): Finding[] {
  const settings = mergedSettings(env, projectDir, openFiles());
  const line = fieldsOf(fieldAt(settings, 'ui.statusLine'));
  if (!showsOurs(stringOf(line.command))) return [];
  const fileWith = (key: string): string => {
    const sets = (path: string): boolean =>
      fieldAt(settingsIn(path, openFiles()), `ui.statusLine.${key}`) !== null;
    return shown(settingsFiles(env, projectDir).findLast(sets) ?? userSettingsFile(env));
  };
  const dimmed: Finding = {
    level: 'warning',
    text: `Qwen Code dims the line, as respectUserColors is not on in ${fileWith('respectUserColors')}`,
    next: 'Set "respectUserColors": true there',
  };
  return [
    ...checkType(line, fileWith('type'), reinstall),
    ...checkInterval(line.refreshInterval, fileWith('refreshInterval'), systemShell()),
    ...(line.respectUserColors === true ? [] : [dimmed]),
  ];
}

function check(examining: Examining): Finding[] {
  const paths = settingsFiles(examining.env, examining.projectDir);
  const user = paths.indexOf(userSettingsFile(examining.env));
  const faults = paths.flatMap((path, at) => checkFile(path, at > user, examining));
  return faults.length > 0 ? faults : checkLineInForce(examining);
}

export const setup: Setup = {
  settingsFile: userSettingsFile,
  syntax: /* @__PURE__ */ jsonSyntax(['ui', 'statusLine'], { isLenient: true }),
  statusLine,
  afterInstall: ['Qwen Code has room for two rows. An open window shows them after its next turn.'],
  check,
  sampleInput,
};
