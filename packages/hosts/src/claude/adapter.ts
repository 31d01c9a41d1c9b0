import { type Fields, fieldAt, isFields } from '@statusline-kit/core';
import { type HostSources, type HostWindow, isAlive, mergeFields } from '@statusline-kit/core/internal';
import type { Adapter } from '../host';
import { pidIn } from '../pid';
import { accountOf } from './account';
import { compactionOf } from './compaction';
import { PID_VARIABLE } from './environment';
import { isSameModel, nameOfModel } from './input/model-name';
import { parseInput } from './input/parse';
import { claudeDir } from './paths';
import { settingsFiles } from './settings/places';
import { sharedTasks } from './shared-tasks';
import { inShell } from './shell';
import { isOfEndedProcess, readStatus, statusFile } from './status';
import { charactersPerToken } from './transcript/context-change';
import { transcriptFormat } from './transcript/events';
import { findTranscripts } from './transcript/find';
import { lastWriteOf, sideCallsFileOf, subagentFilesOf } from './transcript/subagents';

/** Claude Code keeps two cells free on each side of the line. */
export const HOST_MARGIN = 4;

function settingsOf({ env, input, derive }: HostSources, configDir: string): Fields {
  const { project_dir: projectDir } = input.workspace;
  return derive(`settings ${configDir}\0${projectDir}`, (files) => {
    const { own, managed } = settingsFiles(env, projectDir, files);
    return [...own, ...managed]
      .map((file) => files.json(file))
      .filter(isFields)
      .reduce(mergeFields, {});
  });
}

function open(sources: HostSources): HostWindow {
  const { input, env, files, derive } = sources;
  const configDir = claudeDir(env);
  const pid = pidIn(env, PID_VARIABLE);
  let merged: Fields | undefined;
  const settings = (): Fields => (merged ??= settingsOf(sources, configDir));
  const statusFields = (): unknown =>
    pid && derive(`status ${configDir} ${pid}`, (read) => read.json(statusFile(configDir, pid)));

  return {
    host: {
      name: 'claude',
      pid,
      configDir,
      settings,
      status: () => readStatus(statusFields(), input.session_id),
      isOpen() {
        const file = statusFields();
        const namesSession = isFields(file) && file.sessionId === input.session_id;
        return pid !== null && namesSession && isAlive(pid) && !isOfEndedProcess(file, pid);
      },
      account: () => accountOf(sources),
      compaction: () => compactionOf(sources, settings()),
      charactersPerToken,
    },
    cellsOf(columns) {
      const padding = fieldAt(settings(), 'statusLine.padding');
      return (
        columns - HOST_MARGIN - (typeof padding === 'number' && padding > 0 ? 2 * Math.floor(padding) : 0)
      );
    },
    // Inside tmux it reduces colours to 256 unless told not to, and makes neighbours the same.
    keepsTruecolor: () => !env.TMUX || Boolean(env.CLAUDE_CODE_TMUX_TRUECOLOR),
    isHour12: () => settings().timeFormat === '12-hour',
    subagentFiles() {
      const path = input.transcript_path;
      return path === null ? [] : derive(`subagents ${path}`, (read) => subagentFilesOf(path, read));
    },
    lastWriteOf: (logId) =>
      input.transcript_path === null ? null : lastWriteOf(input.transcript_path, logId, files),
    sideCallsFile: () => input.transcript_path && sideCallsFileOf(input.transcript_path),
    tasks(fromTranscript, { isShared, team }) {
      const path = input.transcript_path;
      // A list that the user has named may be shared with other sessions from the start.
      const named = env.CLAUDE_CODE_TASK_LIST_ID || null;
      if ((!isShared && named === null) || path === null) return fromTranscript;
      return sharedTasks(fromTranscript, { configDir, path, name: named ?? team }, derive);
    },
  };
}

export const adapter: Adapter = {
  parseInput,
  withoutClock: (rawInput) => rawInput.replace(/"total_duration_ms":\s*[\d.]+/, ''),
  transcript: transcriptFormat,
  maxRows: Infinity,
  models: { nameOf: nameOfModel, isSame: isSameModel },
  inShell,
  open,
  completeInputs(earlierPathOf) {
    const transcriptOf = findTranscripts(earlierPathOf);
    return (input) => ({ ...input, transcript_path: transcriptOf(input) });
  },
  subagentFilesOf,
};
